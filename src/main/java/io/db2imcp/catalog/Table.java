package io.db2imcp.catalog;

import io.db2imcp.failure.Failure;
import io.db2imcp.sql.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of SYSTABLES: a table, view, physical or logical file, or alias.
 *
 * @param aliasTarget null unless this is an alias
 * @param altered when it was last created or altered, so that two versions are never equal
 * @param selectsOrOmits whether it is a logical file that shows only some of its file's rows
 * @param bySystem whether Db2 itself made it
 * @param source whether it holds program source, and so no business data
 */
public record Table(
    Library library,
    String name,
    String systemName,
    TableKind kind,
    @Nullable String text,
    @Nullable AliasTarget aliasTarget,
    String altered,
    boolean selectsOrOmits,
    boolean bySystem,
    boolean source) {

  /**
   * What an alias stands for, which need not exist.
   *
   * @param remoteDatabase null when the target is on this system
   */
  public record AliasTarget(@Nullable String remoteDatabase, String library, String name) {}

  /** As {@code LIBRARY.NAME}, for people to read. */
  public String qualifiedName() {
    return library.name() + "." + name;
  }

  public boolean isNamed(String candidate) {
    return Names.names(candidate, name, systemName);
  }

  /** Whether this is an alias whose direct target is the other. */
  public boolean standsFor(Table other) {
    return aliasTarget != null
        && aliasTarget.remoteDatabase() == null
        && other.library.isNamed(aliasTarget.library())
        && other.isNamed(aliasTarget.name());
  }

  /** Whether an SQL query defines its rows. */
  public boolean hasQuery() {
    return kind == TableKind.VIEW || kind == TableKind.MATERIALIZED_QUERY_TABLE;
  }

  /** Whether it is one of the views, such as SYSTABLES, that Db2 puts into every SQL schema. */
  public boolean isSchemaCatalogView() {
    return bySystem
        && kind == TableKind.VIEW
        && name.startsWith("SYS")
        && !Library.isIbms(library.name());
  }

  /** Whether this names IBM's table of one row, which everyone may read. */
  public static boolean isDummy(String library, String name) {
    return library.equals("SYSIBM") && name.equals("SYSDUMMY1");
  }

  /**
   * The column that a caller means.
   *
   * @throws Failure with the nearest names, if there is none
   */
  public Column columnNamed(String typed, List<Column> columns) {
    return Column.find(typed, columns)
        .orElseThrow(
            () ->
                Failure.notFound(
                    NearNames.advising(
                        "Column %s was not found in %s.".formatted(typed, qualifiedName()),
                        typed,
                        columns.stream().map(Column::name).toList())));
  }
}
