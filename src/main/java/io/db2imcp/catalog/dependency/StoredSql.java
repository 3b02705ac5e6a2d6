package io.db2imcp.catalog.dependency;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.routine.Functions.Overload;
import io.db2imcp.systems.value.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The SQL that the catalog holds for views, materialized query tables and routines. */
public final class StoredSql {
  private record QueryOf(Table table) {}

  private record BodiesOf(Library library, List<Overload> overloads) {}

  private StoredSql() {}

  /** Empty if the query is too long for the catalog. */
  public static Optional<String> queryOf(Catalog catalog, Table table) {
    String head =
        table.kind() == TableKind.VIEW
            ? "SELECT VIEW_DEFINITION AS SQL_TEXT FROM QSYS2.SYSVIEWS"
            : "SELECT %s AS SQL_TEXT FROM QSYS2.SYSTABLES".formatted(whole("MQT_DEFINITION"));
    return catalog
        .remembered(new QueryOf(table), () -> texts(catalog, new Select(head).whereTable(table)))
        .stream()
        .filter(text -> !text.isEmpty())
        .findFirst();
  }

  /** Reads the queries of the views among many tables, so that {@link #queryOf} has them cached. */
  public static void readAhead(Catalog catalog, List<Table> tables) {
    catalog.rememberedEach(
        tables.stream().filter(table -> table.kind() == TableKind.VIEW).map(QueryOf::new).toList(),
        asked -> {
          Select select =
              new Select("SELECT TABLE_SCHEMA, TABLE_NAME, VIEW_DEFINITION FROM QSYS2.SYSVIEWS")
                  .whereMostlyAmong(asked.stream().map(QueryOf::table).toList(), "");
          Map<List<String>, String> texts = new HashMap<>();
          for (Row row : catalog.list(select.then(""), row -> row)) {
            texts.put(
                List.of(row.text("TABLE_SCHEMA"), row.text("TABLE_NAME")),
                row.text("VIEW_DEFINITION"));
          }
          return view ->
              List.of(
                  texts.getOrDefault(
                      List.of(view.table().library().name(), view.table().name()), ""));
        });
  }

  /** One for each overload. It is empty where the body is too long, or is not SQL. */
  public static List<String> bodiesOf(Catalog catalog, Library library, List<Overload> overloads) {
    Select select =
        new Select(
                "SELECT %s AS SQL_TEXT FROM QSYS2.SYSROUTINES"
                    .formatted(whole("ROUTINE_DEFINITION")))
            .whereName("SPECIFIC_SCHEMA", library.name())
            .whereAnyIn(overloads.stream().map(Overload::specificName).toList(), "SPECIFIC_NAME");
    return catalog.remembered(new BodiesOf(library, overloads), () -> texts(catalog, select));
  }

  private static List<String> texts(Catalog catalog, Select select) {
    return catalog.list(select.then(""), row -> row.text("SQL_TEXT"));
  }

  /**
   * A large object as plain text, which takes no round trip of its own. Null if it would be cut.
   */
  public static String whole(String column) {
    return "CASE WHEN LENGTH(%1$s) <= 15000 THEN CAST(%1$s AS VARGRAPHIC(15000) CCSID 1200) END"
        .formatted(column);
  }
}
