package io.db2imcp.guard.mask;

import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.dependents.PolicyTableNames;
import java.util.List;
import java.util.Set;

/** The masks that bind a caller, matched with the tables of one system. For one statement. */
public final class DeclaredMasks {
  /** Says where the caller's roles show a masked column in clear. */
  public interface Lifting {
    boolean lifts(Mask mask, Table table, Column column);
  }

  private final List<Mask> masks;
  private final List<Mask> written;
  private final Lifting lifting;
  private final Catalog catalog;
  private final PolicyTableNames named;

  /**
   * @param masks those that may hold somewhere
   * @param written all of them, including those that the caller's roles lift everywhere
   */
  public DeclaredMasks(
      List<Mask> masks,
      List<Mask> written,
      Lifting lifting,
      Catalog catalog,
      PolicyTableNames named) {
    this.masks = masks;
    this.written = written;
    this.lifting = lifting;
    this.catalog = catalog;
    this.named = named;
  }

  boolean isEmpty() {
    return masks.isEmpty();
  }

  /**
   * Those of the masks whose table is missing, and whose column this table has with no mask on it.
   */
  public List<Mask> mayBeMeantFor(Table table) {
    List<Mask> own = written.stream().filter(mask -> named.means(mask.table(), table)).toList();
    List<Column> open =
        catalog.columns(table).stream()
            .filter(column -> own.stream().noneMatch(mask -> mask.matches(column)))
            .toList();
    List<Mask> fitting =
        masks.stream().filter(mask -> open.stream().anyMatch(mask::matches)).toList();
    Set<TableName> missing = named.mayMean(fitting.stream().map(Mask::table).toList(), table);
    return fitting.stream().filter(mask -> missing.contains(mask.table())).toList();
  }

  /** The masks written for this table itself, without those that it inherits. */
  TableMasks on(Table table) {
    TableMasks found = TableMasks.NONE;
    for (Mask mask : masks) {
      if (named.means(mask.table(), table)) {
        List<Column> columns = catalog.columns(table).stream().filter(mask::matches).toList();
        if (columns.isEmpty() && !mask.table().isPattern()) {
          return TableMasks.refusing(
              "has a mask on %s, a column that it lacks, and cannot be used until the operator"
                      .formatted(mask.column())
                  + " corrects that");
        }
        for (Column column : columns) {
          found = found.masking(column, lifting.lifts(mask, table, column) ? null : mask.rule());
        }
      }
    }
    return mayBeMeantFor(table).isEmpty()
        ? found
        : TableMasks.refusing(PolicyTableNames.mayBeMeantBy("mask"));
  }
}
