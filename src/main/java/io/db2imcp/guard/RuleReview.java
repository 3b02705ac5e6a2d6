package io.db2imcp.guard;

import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;

/** Tells the operator, once for each system, of a row rule that does not fit it. Thread-safe. */
final class RuleReview {
  private static final Logger LOG = Logger.getLogger(RuleReview.class.getName());

  private record Reviewed(String system, RowRule rule) {}

  private final Set<Reviewed> reviewed = ConcurrentHashMap.newKeySet();

  void review(List<Role> roles, Protector protector, Catalog catalog) {
    for (Role role : roles) {
      for (RowRule rule : role.rows()) {
        Reviewed key = new Reviewed(catalog.systemName(), rule);
        if (!reviewed.contains(key)) {
          faultOf(rule, protector, catalog)
              .ifPresent(fault -> LOG.severe(rule.origin() + ": " + fault));
          reviewed.add(key);
        }
      }
    }
  }

  static Optional<String> faultOf(RowRule rule, Protector protector, Catalog catalog) {
    return Optional.ofNullable(protector.bind(rule).fault())
        .map(
            fault ->
                "The row rule on %s does not fit system \"%s\", so %s. %s"
                    .formatted(
                        rule.table(),
                        catalog.systemName(),
                        effect(rule, protector, catalog),
                        fault));
  }

  private static String effect(RowRule rule, Protector protector, Catalog catalog) {
    if (new NamedTables(catalog).find(rule.table()).isPresent()) {
      return "the statements that it could apply to are refused";
    }
    List<String> meant = protector.mayMean(rule).stream().map(Table::qualifiedName).toList();
    return meant.isEmpty()
        ? "it hides nothing there"
        : "statements on what it may mean (%s) are refused, unless the role has a rule for that too"
            .formatted(String.join(", ", meant));
  }
}
