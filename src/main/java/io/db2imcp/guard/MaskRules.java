package io.db2imcp.guard;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Library;
import io.db2imcp.guard.Findings.Rule;
import io.db2imcp.guard.Lineage.OutputColumn;
import io.db2imcp.guard.Lineage.TableColumn;
import io.db2imcp.guard.Lineage.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets a masked column pass through a query unchanged, and refuses every other use of it. */
final class MaskRules {
  private final Protections protection;
  private final boolean mayCount;
  private final FindingsLog log;

  MaskRules(Protections protection, SubmittedSql statement, FindingsLog log) {
    this.protection = protection;
    this.mayCount = statement.permits().contains(Permit.COUNT_MASKED);
    this.log = log;
  }

  void routine(String subject, Library library, String name) {
    if (protection
        .masks()
        .apply(library)
        .routineReadsHidden(new ObjectName(library.name(), name))) {
      refuse(subject + " reads a table that has masked columns: query the table itself");
    }
  }

  void variable(Library library, ObjectName name) {
    if (protection.masks().apply(library).variableReadsHidden(name)) {
      refuse("Variable " + name + " reads a table that has masked columns: query the table itself");
    }
  }

  /** Judges the whole statement, and says which of its result's columns to mask. */
  ResultMasks judge(Lineage lineage) {
    boolean protectedTable = false;
    for (Lineage.TableReference reference : lineage.references()) {
      Shield shield = protection.of(reference.table());
      protectedTable |= shield.hidesAnything();
      if (shield.refusal() != null) {
        refuse(reference.table().qualifiedName() + " " + shield.refusal());
      }
    }
    if (!protectedTable) {
      return ResultMasks.NONE;
    }
    lineage.columns().forEach(this::judge);
    return resultMasks(lineage.outputs());
  }

  private void judge(TableColumn column, Set<Use> uses) {
    if (protection.ruleOf(column) == null) {
      return;
    }
    String places =
        uses.stream()
            .filter(use -> !(mayCount && use == Use.COUNT))
            .map(MaskRules::place)
            .distinct()
            .collect(Collectors.joining(" or "));
    if (!places.isEmpty()) {
      refuse(
          ("%s is masked, so it cannot be used %s. Select it unchanged, to get masked values, or"
                  + " use other columns")
              .formatted(column, places));
    }
  }

  private static String place(Use use) {
    return switch (use) {
      case EXPRESSION, COUNT -> "in an expression or function";
      case PREDICATE -> "in a condition";
      case JOIN -> "in a join condition";
      case GROUPING -> "with GROUP BY";
      case ORDERING -> "in ORDER BY";
      case DISTINCT -> "with DISTINCT";
      case SET_OPERATION -> "in UNION, EXCEPT or INTERSECT";
      case SUBQUERY -> "as a subquery's value or a value to store";
      case ROW_HASH -> "in a hash of its row";
      case UNTRACED -> "under a column list that cannot be matched with it";
    };
  }

  private ResultMasks resultMasks(List<Lineage.Output> outputs) {
    Lineage.Output unlisted = new Lineage.UnlistedColumns();
    int first = outputs.indexOf(unlisted);
    int last = outputs.lastIndexOf(unlisted);
    List<ResultMasks.Masked> masked = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      if (!(outputs.get(i) instanceof OutputColumn output) || output.source() == null) {
        continue;
      }
      TableColumn source = output.source();
      Mask.Rule rule = protection.ruleOf(source);
      if (rule == null) {
        continue;
      }
      if (first < i && i < last) {
        refuse(source + " is masked, and its place among the stars is unknown: name the columns");
      }
      Set<String> names =
          Stream.concat(
                  Stream.ofNullable(output.name()),
                  Stream.of(source.column().name(), source.column().systemName()))
              .collect(Collectors.toSet());
      masked.add(
          new ResultMasks.Masked(first >= 0 && i > last ? i - outputs.size() : i, names, rule));
    }
    return new ResultMasks(true, List.copyOf(masked), first < 0 ? outputs.size() : null);
  }

  private void refuse(String reason) {
    log.violation(Rule.MASKING, reason);
  }
}
