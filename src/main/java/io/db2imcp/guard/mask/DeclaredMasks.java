package io.db2imcp.guard.mask;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.dependents.PolicyTableNames;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The masks that bind a caller, matched with the tables of one system. For one statement. */
public final class DeclaredMasks {
  private final List<Mask> masks;
  private final List<Mask> written;
  private final Catalog catalog;
  private final PolicyTableNames named;

  /** The written masks are all of them, including those that the caller's roles lift. */
  public DeclaredMasks(List<Mask> masks, List<Mask> written, Catalog catalog) {
    this.masks = masks;
    this.written = written;
    this.catalog = catalog;
    this.named = new PolicyTableNames(catalog);
  }

  boolean isEmpty() {
    return masks.isEmpty();
  }

  /** The tables that the masks name, or may have been meant to. */
  public List<Table> tables() {
    return masks.stream()
        .flatMap(mask -> Stream.concat(tableOf(mask).stream(), mayMean(mask).stream()))
        .distinct()
        .toList();
  }

  public Optional<Table> tableOf(Mask mask) {
    return named.find(mask.table());
  }

  /** If the mask's table is missing, the tables with a near name that have its column unmasked. */
  public List<Table> mayMean(Mask mask) {
    return named.nearMissing(mask.table()).stream()
        .filter(table -> columnOf(mask, table).filter(c -> !hasMask(table, c)).isPresent())
        .toList();
  }

  private boolean hasMask(Table table, Column column) {
    return written.stream()
        .anyMatch(mask -> column.isNamed(mask.column()) && named.means(mask.table(), table));
  }

  public Optional<Column> columnOf(Mask mask, Table table) {
    return catalog.columns(table).stream().filter(c -> c.isNamed(mask.column())).findFirst();
  }

  /** The masks written for this table itself, without those that it inherits. */
  TableMasks on(Table table) {
    TableMasks found = TableMasks.NONE;
    for (Mask mask : masks) {
      if (named.means(mask.table(), table)) {
        Column column = columnOf(mask, table).orElse(null);
        if (column == null) {
          return TableMasks.refusing(
              "has a mask on %s, a column that it lacks, and cannot be used until the operator"
                      .formatted(mask.column())
                  + " corrects that");
        }
        found = found.masking(column, mask.rule());
      } else if (mayMean(mask).contains(table)) {
        return TableMasks.refusing(PolicyTableNames.mayBeMeantBy("mask"));
      }
    }
    return found;
  }
}
