package io.db2imcp.guard;

import io.db2imcp.access.Claims;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.ManyColumns;
import io.db2imcp.catalog.Table;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.guard.dependents.PolicyTableNames;
import io.db2imcp.guard.mask.DeclaredMasks;
import io.db2imcp.guard.row.CombinedRoles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;

/**
 * Finds the masks, row rules and denials that do not fit a system. No statement waits for this,
 * since the guard meets each fault on the table that it concerns.
 */
record PolicyReview(Analyser analyser) {
  /** Db2 limits the markers of a statement, and each mask takes up to three. */
  private static final int MASKS_IN_ONE_READ = 2000;

  private static final TableName EVERY_TABLE = new TableName("*", "*");

  private static final String NO_TABLE = "This system has no table of that name.";

  /** In the order written, and then those whose table is a pattern. */
  Map<Mask, PolicyFault> ofMasks(List<Mask> all) {
    List<Mask> masks = all.stream().filter(mask -> !mask.table().isPattern()).toList();
    analyser.names().readAhead(masks.stream().map(Mask::table).toList());
    Map<Mask, PolicyFault> faults = new LinkedHashMap<>();
    for (List<Mask> some : ListUtils.partition(masks, MASKS_IN_ONE_READ)) {
      faults.putAll(ofSome(some, all));
    }
    for (Mask mask : all) {
      // To look for a column in every table would read the whole system's catalog.
      if (mask.table().isPattern() && !mask.table().equals(EVERY_TABLE)) {
        ofPattern(mask).ifPresent(fault -> faults.put(mask, fault));
      }
    }
    return faults;
  }

  private Optional<PolicyFault> ofPattern(Mask mask) {
    PatternMatches matches = new PatternMatches(analyser.catalog());
    List<Table> tables =
        matches.tables(mask.table(), LibrarySet.ALL).stream()
            .flatMap(table -> analyser.dependencies().behindAliases(table).stream())
            .toList();
    return !tables.isEmpty() && matches.coversAColumn(mask, tables)
        ? Optional.empty()
        : Optional.of(
            unmatched(
                mask.origin(),
                "mask on " + mask.table() + "." + mask.column(),
                tables.isEmpty() ? "table" : "column"));
  }

  private PolicyFault unmatched(Origin origin, String subject, String kind) {
    return new PolicyFault(
        origin,
        "The pattern matches no %s on this system.".formatted(kind),
        () ->
            "The %s hides nothing on system \"%s\", where it matches no %s."
                .formatted(subject, system(), kind),
        false);
  }

  private Map<Mask, PolicyFault> ofSome(List<Mask> masks, List<Mask> all) {
    PolicyTableNames names = analyser.names();
    Map<Table, List<Column>> present =
        new ManyColumns(
                analyser.catalog(),
                masks.stream().flatMap(mask -> names.find(mask.table()).stream()).toList())
            .named(masks.stream().map(Mask::column).distinct().toList());
    Map<Mask, PolicyFault> faults = new LinkedHashMap<>();
    for (Mask mask : masks) {
      Table table = names.find(mask.table()).orElse(null);
      if (table == null) {
        faults.put(mask, new PolicyFault(mask.origin(), NO_TABLE, () -> lacksTable(mask, all)));
      } else if (present.getOrDefault(table, List.of()).stream().noneMatch(mask::matches)
          && analyser.catalog().columns(table).stream().noneMatch(mask::matches)) {
        String sentence =
            "%s has no column %s to mask on system \"%s\". Statements on it are refused."
                .formatted(mask.table(), mask.column(), system());
        faults.put(
            mask,
            new PolicyFault(
                mask.origin(),
                "The table has no such column, so statements on it are refused.",
                () -> sentence));
      }
    }
    return faults;
  }

  private String lacksTable(Mask mask, List<Mask> all) {
    DeclaredMasks declared = analyser.declared(noRoles(), all);
    String meant = mayMean(mask.table(), table -> declared.mayBeMeantFor(table).contains(mask));
    return meant.isEmpty()
        ? "The mask on %s hides nothing on system \"%s\", which has no table %s."
            .formatted(mask.column(), system(), mask.table())
        : "System \"%s\" has no table %s to mask %s in. Statements on %s, which it may mean, are refused."
            .formatted(system(), mask.table(), mask.column(), meant);
  }

  Map<RowRule, PolicyFault> ofRules(List<RowRule> rules) {
    analyser.names().readAhead(rules.stream().map(RowRule::table).toList());
    Map<RowRule, PolicyFault> faults = new LinkedHashMap<>();
    for (RowRule rule : rules) {
      String fault = analyser.bind(rule, Claims.NONE).fault();
      if (fault != null) {
        boolean exists = analyser.names().find(rule.table()).isPresent();
        faults.put(
            rule,
            new PolicyFault(
                rule.origin(),
                exists
                    ? "The rule does not fit this system, so statements on its table are refused."
                    : NO_TABLE,
                () ->
                    "The row rule on %s does not fit system \"%s\", so %s. %s"
                        .formatted(
                            rule.table(),
                            system(),
                            exists
                                ? "the statements that it could apply to are refused"
                                : lacksTable(rule),
                            fault)));
      }
    }
    return faults;
  }

  private String lacksTable(RowRule rule) {
    String meant =
        mayMean(rule.table(), table -> !noRoles().mayBeMeantFor(table, List.of(rule)).isEmpty());
    return meant.isEmpty()
        ? "it hides nothing there"
        : "statements on what it may mean (%s) are refused, unless the role has a rule for that too"
            .formatted(meant);
  }

  List<PolicyFault> ofDenials(List<Role.Denial> denials) {
    analyser.names().readAhead(denials.stream().map(Role.Denial::tables).toList());
    return denials.stream().flatMap(denial -> ofDenial(denial).stream()).toList();
  }

  private Optional<PolicyFault> ofDenial(Role.Denial denial) {
    TableName name = denial.tables();
    if (name.isPattern()) {
      return new PatternMatches(analyser.catalog()).tables(name, LibrarySet.ALL).isEmpty()
          ? Optional.of(unmatched(denial.origin(), "deny of " + name, "table"))
          : Optional.empty();
    }
    return analyser.catalog().table(name.library(), name.name()).isPresent()
        ? Optional.empty()
        : Optional.of(
            new PolicyFault(
                denial.origin(),
                NO_TABLE,
                () ->
                    "The deny of %s hides nothing on system \"%s\", which has no such table."
                        .formatted(name, system())));
  }

  private String mayMean(TableName missing, Predicate<Table> fits) {
    return analyser.names().candidatesFor(missing).stream()
        .filter(fits)
        .map(Table::qualifiedName)
        .collect(Collectors.joining(", "));
  }

  private CombinedRoles noRoles() {
    return analyser.combine(List.of(), Claims.NONE);
  }

  private String system() {
    return analyser.catalog().systemName();
  }
}
