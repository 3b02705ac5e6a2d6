package io.db2imcp.guard.mask;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.OutputColumn;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.IndirectRead;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lets a masked column pass through a query unchanged, and refuses every other use of it.
 *
 * @param finders the caller's masks, by the object that the statement names
 * @param mayCount whether a masked column may be given to COUNT
 */
public record MaskCheck(Function<Base, MaskFinder> finders, boolean mayCount, FindingsLog log) {
  public void check(IndirectRead read) {
    MaskFinder finder = finders.apply(read.object());
    if (finder.readsUnknown(read.object())) {
      refuse(read.subject() + " " + Base.Unknown.REFUSAL);
    } else if (finder.isProtected(read.object())) {
      refuse(read.subject() + " reads a table that has masked columns: query the table itself");
    }
  }

  public TableMasks masksOn(Table table) {
    return finders.apply(new Base.OfTable(table)).of(table);
  }

  /** Judges the whole statement, and says which of its result's columns to mask. */
  public ResultMasks check(Lineage lineage) {
    boolean protectedTable = false;
    for (Lineage.TableReference reference : lineage.references()) {
      TableMasks masks = masksOn(reference.table());
      protectedTable |= masks.hidesAnything();
      if (masks.refusal() != null) {
        refuse(reference.table().qualifiedName() + " " + masks.refusal());
      }
    }
    if (!protectedTable) {
      return ResultMasks.NONE;
    }
    lineage.columns().forEach(this::check);
    return resultMasks(lineage.outputs());
  }

  private void check(TableColumn column, Set<Use> uses) {
    if (masksOn(column.table()).masked().get(column.column()) == null) {
      return;
    }
    String places =
        uses.stream()
            .filter(use -> !(mayCount && use == Use.COUNT))
            .map(MaskCheck::place)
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
      Mask.Rule rule = masksOn(source.table()).masked().get(source.column());
      if (rule == null) {
        continue;
      }
      if (first < i && i < last) {
        refuse(source + " is masked, and its place among the stars is unknown: name the columns");
      }
      Set<String> names =
          new HashSet<>(List.of(source.column().name(), source.column().systemName()));
      Stream.ofNullable(output.name()).forEach(names::add);
      int index = first >= 0 && i > last ? i - outputs.size() : i;
      masked.add(new ResultMasks.Masked(index, names, rule));
    }
    return new ResultMasks(true, List.copyOf(masked), first < 0 ? outputs.size() : null);
  }

  private void refuse(String reason) {
    log.violation(Rule.MASKING, reason);
  }
}
