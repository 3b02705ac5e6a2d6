package io.db2imcp.guard;

import io.db2imcp.access.Claims;
import io.db2imcp.access.Rights;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.dependents.PolicyTableNames;
import io.db2imcp.guard.mask.DeclaredMasks;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.logging.Logger;

/** Logs, once for each system, the masks and row rules that do not fit it. Thread-safe. */
final class PolicyReview {
  private static final Logger LOG = Logger.getLogger(PolicyReview.class.getName());

  private record Reviewed(String system, Object maskOrRule) {}

  private final Set<Reviewed> reviewed = ConcurrentHashMap.newKeySet();

  void review(Rights rights, Analyser analyser) {
    String system = analyser.catalog().systemName();
    DeclaredMasks declared = new DeclaredMasks(rights.masks(), rights.masks(), analyser.catalog());
    for (Mask mask : rights.masks()) {
      once(new Reviewed(system, mask), () -> review(mask, declared, system));
    }
    for (Role role : rights.grant().roles()) {
      for (RowRule rule : role.rows()) {
        Consumer<String> log = fault -> LOG.severe(rule.origin() + ": " + fault);
        once(new Reviewed(system, rule), () -> faultOf(rule, analyser).ifPresent(log));
      }
    }
  }

  /** A review that fails, as when the host is down, is tried again at the next call. */
  private void once(Reviewed key, Runnable review) {
    if (!reviewed.contains(key)) {
      review.run();
      reviewed.add(key);
    }
  }

  private static void review(Mask mask, DeclaredMasks declared, String system) {
    Table table = declared.tableOf(mask).orElse(null);
    List<String> meant = declared.mayMean(mask).stream().map(Table::qualifiedName).toList();
    if (!meant.isEmpty()) {
      LOG.severe(
          "%s: system \"%s\" has no table %s to mask %s in. Statements on %s, which it may mean, are refused."
              .formatted(
                  mask.origin(), system, mask.table(), mask.column(), String.join(", ", meant)));
    } else if (table == null) {
      LOG.warning(
          "%s: the mask on %s hides nothing on system \"%s\", which has no table %s."
              .formatted(mask.origin(), mask.column(), system, mask.table()));
    } else if (declared.columnOf(mask, table).isEmpty()) {
      LOG.severe(
          "%s: %s has no column %s to mask on system \"%s\". Statements on it are refused."
              .formatted(mask.origin(), mask.table(), mask.column(), system));
    }
  }

  static Optional<String> faultOf(RowRule rule, Analyser analyser) {
    String system = analyser.catalog().systemName();
    String sentence = "The row rule on %s does not fit system \"%s\", so %s. %s";
    return Optional.ofNullable(analyser.bind(rule, Claims.NONE).fault())
        .map(fault -> sentence.formatted(rule.table(), system, effect(rule, analyser), fault));
  }

  private static String effect(RowRule rule, Analyser analyser) {
    if (new PolicyTableNames(analyser.catalog()).find(rule.table()).isPresent()) {
      return "the statements that it could apply to are refused";
    }
    List<Table> meant = analyser.combine(List.of(), Claims.NONE).mayMean(rule);
    return meant.isEmpty()
        ? "it hides nothing there"
        : "statements on what it may mean (%s) are refused, unless the role has a rule for that too"
            .formatted(String.join(", ", meant.stream().map(Table::qualifiedName).toList()));
  }
}
