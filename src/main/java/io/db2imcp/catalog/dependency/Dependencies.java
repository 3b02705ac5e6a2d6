package io.db2imcp.catalog.dependency;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What views, routines and other objects are built on. Each question is asked, and so cached, for
 * the dependent: one that was created a second ago is not answered from an older list.
 */
public final class Dependencies {
  /**
   * A table, view, routine or anything else that an object uses.
   *
   * @param library null where the object finds it at run time, through a library list or a path
   */
  public record Base(@Nullable String library, String name) {}

  private Dependencies() {}

  /** What a view or a materialized query table reads. */
  public static List<Base> ofView(Catalog catalog, Table view) {
    Select select = new Select("SELECT OBJECT_SCHEMA, OBJECT_NAME FROM QSYS2.SYSVIEWDEP");
    select.whereName("VIEW_SCHEMA", view.library().name()).whereName("VIEW_NAME", view.name());
    return catalog.cached(select.then(""), Dependencies::base);
  }

  /** What the static SQL of any overload uses. None if there is no such routine. */
  public static List<Base> ofRoutine(Catalog catalog, Library library, String name) {
    String sql =
        """
        SELECT D.OBJECT_SCHEMA, D.OBJECT_NAME
        FROM QSYS2.SYSROUTINES R JOIN QSYS2.SYSROUTINEDEP D
          ON D.SPECIFIC_SCHEMA = R.SPECIFIC_SCHEMA AND D.SPECIFIC_NAME = R.SPECIFIC_NAME
        WHERE R.ROUTINE_SCHEMA = %1$s AND (R.ROUTINE_NAME = %1$s OR R.SPECIFIC_NAME = %1$s)"""
            .formatted(Catalog.NAME);
    return catalog.cached(BoundSql.of(sql, library.name(), name, name), Dependencies::base);
  }

  private static Base base(Row row) {
    String library = row.optionalText("OBJECT_SCHEMA");
    return new Base(
        library == null || library.startsWith("*") ? null : library, row.text("OBJECT_NAME"));
  }

  /** Empty if the query is too long for the catalog. */
  public static Optional<String> viewDefinition(Catalog catalog, Table view) {
    Select select = new Select("SELECT VIEW_DEFINITION FROM QSYS2.SYSVIEWS").whereTable(view);
    BoundSql bound = select.where("VIEW_DEFINITION IS NOT NULL").then("");
    return catalog.cached(bound, row -> row.text("VIEW_DEFINITION")).stream().findFirst();
  }

  /** The ways in which an object depends on a file, such as HISTORY TABLE; none if it does not. */
  public static List<String> relations(Catalog catalog, Table file, Library library, String name) {
    String sql =
        """
        SELECT R.SQL_OBJECT_TYPE
        FROM TABLE(SYSTOOLS.RELATED_OBJECTS(CAST(? AS VARCHAR(10)), CAST(? AS VARCHAR(10)))) R
        WHERE R.SCHEMA_NAME IN (%1$s, %1$s) AND R.SQL_NAME = %1$s"""
            .formatted(Catalog.NAME);
    return catalog.cached(
        BoundSql.of(
            sql,
            Spelling.ofSystemName(file.library().systemName()),
            Spelling.ofSystemName(file.systemName()),
            library.name(),
            library.systemName(),
            name),
        row -> row.text("SQL_OBJECT_TYPE"));
  }

  /** Whether a logical file shows only some of its physical file's rows. */
  public static boolean selectsOrOmits(Catalog catalog, Table logicalFile) {
    BoundSql bound =
        new Select("SELECT SELECT_OMIT FROM QSYS2.SYSTABLES").whereTable(logicalFile).then("");
    return catalog.cached(bound, Catalog::selectsOrOmits).contains(true);
  }
}
