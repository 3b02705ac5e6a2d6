package io.db2imcp.catalog.program;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import io.db2imcp.failure.Failure;
import io.db2imcp.sql.Names;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that is compiled into the programs of one library. Db2 parses it on the host, so no
 * statement's text, with its literals, is ever read.
 */
public record EmbeddedSql(Catalog catalog, Library library) {
  private static final int MOST_ROWS = 100_000;

  /** MODULE_NAME is null outside ILE, and a module often has the name of its program. */
  private static final String STATEMENTS =
      """
      FROM QSYS2.SYSPROGRAMSTAT S JOIN QSYS2.SYSPROGRAMSTMTSTAT T
        ON T.PROGRAM_SCHEMA = S.PROGRAM_SCHEMA AND T.PROGRAM_NAME = S.PROGRAM_NAME
        AND T.PROGRAM_TYPE = S.PROGRAM_TYPE AND COALESCE(T.MODULE_NAME, '') = COALESCE(S.MODULE_NAME, '')
      """;

  private static final String NAMES =
      """
      SELECT DISTINCT S.SYSTEM_PROGRAM_NAME, S.PROGRAM_NAME, S.PROGRAM_TYPE, S.MODULE_NAME, S.DEFAULT_SCHEMA,
        T.STATEMENT_NUMBER, P.NAME_TYPE, P.SCHEMA, P.NAME, P.USAGE_TYPE, P.SQL_STATEMENT_TYPE
      %s LEFT JOIN TABLE(QSYS2.PARSE_STATEMENT(
        T.STATEMENT_TEXT, S.NAMING, S.DECIMAL_POINT, S.SQL_STRING_DELIMITER)) P ON 1 = 1"""
          .formatted(STATEMENTS);

  /**
   * A statement whose text holds one of the names that were asked for.
   *
   * @param sqlName the program's, which differs if Db2 made it for a routine or a trigger
   * @param parsed false if Db2 found no name at all in it, so that its tables are unknown
   * @param namesColumn whether it names one of the columns that were asked for, of any table
   */
  public record Statement(
      Program program,
      String sqlName,
      boolean parsed,
      List<TableUse> tables,
      boolean namesColumn) {}

  /**
   * @param library null if the library list or the default schema decides at run time
   * @param action QUERY where the table is only read, and else the kind of statement
   */
  public record TableUse(@Nullable String library, String name, String action) {}

  private record Place(Program program, String sqlName, String module, int number) {}

  /**
   * @param tables long and system names, without their library
   */
  public List<Statement> naming(List<String> tables, List<String> columns) {
    // The stored text has blanks between its tokens, so only a bare name can be looked for.
    String like = "UPPER(T.STATEMENT_TEXT) LIKE CAST(? AS VARGRAPHIC(258) CCSID 1200)";
    List<String> columnsOrNone = columns.isEmpty() ? List.of("") : columns;
    BoundSql sql =
        inLibrary(NAMES)
            .where(
                "(" + String.join(" OR ", Collections.nCopies(tables.size(), like)) + ")",
                tables.stream().map(name -> "%" + Names.fold(name) + "%").toArray())
            .where(
                "(P.NAME_TYPE IS NULL OR P.NAME_TYPE = 'TABLE' OR (P.NAME_TYPE = 'COLUMN' AND P.COLUMN_NAME IN (%s)))"
                    .formatted(
                        String.join(", ", Collections.nCopies(columnsOrNone.size(), Catalog.NAME))),
                columnsOrNone.toArray())
            .then("FETCH FIRST " + (MOST_ROWS + 1) + " ROWS ONLY");
    List<Row> rows = catalog.list(sql, row -> row);
    if (rows.size() > MOST_ROWS) {
      throw new Failure(
          Failure.Kind.OTHER, "Its statements hold more than %d names.".formatted(MOST_ROWS));
    }
    List<Statement> statements = new ArrayList<>();
    rows.stream()
        .collect(Collectors.groupingBy(this::placeOf))
        .forEach(
            (place, names) ->
                statements.add(
                    new Statement(
                        place.program(),
                        place.sqlName(),
                        ofType(names, "").findAny().isEmpty(),
                        ofType(names, "TABLE").map(EmbeddedSql::useOf).toList(),
                        ofType(names, "COLUMN").findAny().isPresent())));
    return statements;
  }

  /** The programs that put SQL together as they run. Cached. */
  public List<Program> dynamic() {
    return catalog.cached(
        inLibrary("SELECT DISTINCT S.SYSTEM_PROGRAM_NAME, S.PROGRAM_TYPE " + STATEMENTS)
            .where(
                "(UPPER(T.STATEMENT_TEXT) LIKE 'PREPARE %' OR UPPER(T.STATEMENT_TEXT) LIKE 'EXECUTE IMMEDIATE%')")
            .then("ORDER BY S.SYSTEM_PROGRAM_NAME"),
        this::programOf);
  }

  /** Each view walks every library unless it has a test of its own. */
  private Select inLibrary(String head) {
    return new Select(head)
        .whereName("S.PROGRAM_SCHEMA", library.name())
        .whereName("T.PROGRAM_SCHEMA", library.name())
        .where("S.PROGRAM_TYPE <> '*MODULE'");
  }

  private static Stream<Row> ofType(List<Row> names, String type) {
    return names.stream().filter(row -> row.text("NAME_TYPE").equals(type));
  }

  private Place placeOf(Row row) {
    return new Place(
        programOf(row),
        row.text("PROGRAM_NAME"),
        row.text("MODULE_NAME"),
        row.integer("STATEMENT_NUMBER"));
  }

  private Program programOf(Row row) {
    return new Program(
        library,
        CatalogRows.systemName(row, "SYSTEM_PROGRAM_NAME"),
        Program.Type.of(row.text("PROGRAM_TYPE")));
  }

  private static TableUse useOf(Row row) {
    String stated = row.optionalText("SCHEMA");
    return new TableUse(
        stated != null ? stated : row.optionalText("DEFAULT_SCHEMA"),
        row.text("NAME"),
        row.text("USAGE_TYPE").equals("QUERY") ? "QUERY" : row.text("SQL_STATEMENT_TYPE"));
  }
}
