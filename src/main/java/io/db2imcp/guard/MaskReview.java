package io.db2imcp.guard;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Table;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;

/** Tells the operator, once for each system, of a mask that does not fit it. Thread-safe. */
final class MaskReview {
  private static final Logger LOG = Logger.getLogger(MaskReview.class.getName());

  private record Reviewed(String system, Mask mask) {}

  private final Set<Reviewed> reviewed = ConcurrentHashMap.newKeySet();

  void review(List<Mask> masks, Catalog catalog) {
    String system = catalog.systemName();
    DeclaredMasks declared = new DeclaredMasks(masks, masks, catalog);
    for (Mask mask : masks) {
      Reviewed key = new Reviewed(system, mask);
      if (reviewed.contains(key)) {
        continue;
      }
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
      reviewed.add(key);
    }
  }
}
