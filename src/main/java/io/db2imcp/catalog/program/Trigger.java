package io.db2imcp.catalog.program;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of SYSTRIGGERS: an SQL trigger, or a program that ADDPFTRG has attached to a file.
 *
 * @param event such as AFTER UPDATE
 */
public record Trigger(
    String library,
    String name,
    String tableLibrary,
    String table,
    String event,
    boolean enabled,
    String programLibrary,
    String program,
    @Nullable String text) {

  private static final String SQL =
      """
      SELECT TRIGGER_SCHEMA, TRIGGER_NAME, EVENT_OBJECT_SCHEMA, EVENT_OBJECT_TABLE, ACTION_TIMING,
        EVENT_MANIPULATION, ENABLED, TRIGGER_PROGRAM_LIBRARY, TRIGGER_PROGRAM_NAME, TRIGGER_TEXT
      FROM QSYS2.SYSTRIGGERS""";

  public static List<Trigger> on(Catalog catalog, Table table) {
    return read(
        catalog,
        new Select(SQL)
            .whereName("EVENT_OBJECT_SCHEMA", table.library().name())
            .whereName("EVENT_OBJECT_TABLE", table.name()));
  }

  /** In any library. */
  public static List<Trigger> running(Catalog catalog, Program program) {
    return read(
        catalog,
        new Select(SQL)
            .whereAnyIn(
                List.of(program.library().name(), program.library().systemName()),
                "TRIGGER_PROGRAM_LIBRARY")
            .whereName("TRIGGER_PROGRAM_NAME", program.name()));
  }

  /** The SQL triggers that name a column, each as its library and its name. */
  public static List<List<String>> naming(Catalog catalog, Table table, List<String> column) {
    return catalog.list(
        new Select("SELECT TRIGGER_SCHEMA, TRIGGER_NAME FROM QSYS2.SYSTRIGCOL")
            .whereTable(table)
            .whereAnyIn(column, "COLUMN_NAME")
            .then(""),
        row -> List.of(row.text("TRIGGER_SCHEMA"), row.text("TRIGGER_NAME")));
  }

  private static List<Trigger> read(Catalog catalog, Select select) {
    return catalog.list(
        select.then(""),
        row ->
            new Trigger(
                row.text("TRIGGER_SCHEMA"),
                row.text("TRIGGER_NAME"),
                row.text("EVENT_OBJECT_SCHEMA"),
                row.text("EVENT_OBJECT_TABLE"),
                row.text("ACTION_TIMING") + " " + row.text("EVENT_MANIPULATION"),
                !row.text("ENABLED").equals("N"),
                row.text("TRIGGER_PROGRAM_LIBRARY"),
                row.text("TRIGGER_PROGRAM_NAME"),
                row.optionalText("TRIGGER_TEXT")));
  }
}
