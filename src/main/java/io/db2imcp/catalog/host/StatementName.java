package io.db2imcp.catalog.host;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.systems.value.BoundSql;
import java.util.List;

/**
 * A row of QSYS2.PARSE_STATEMENT: a name that Db2's own parser finds in a statement.
 *
 * @param nameType such as TABLE, COLUMN, FUNCTION or SEQUENCE
 * @param library empty for an unqualified name
 * @param usage such as QUERY or TARGET TABLE
 */
public record StatementName(
    String nameType, String library, String name, String usage, String statementType) {

  private static final String FIELDS_AND_SOURCE =
      """
      P.NAME_TYPE, P.SCHEMA, P.NAME, P.USAGE_TYPE, P.SQL_STATEMENT_TYPE
      FROM TABLE(QSYS2.PARSE_STATEMENT(SQL_STATEMENT => %s, NAMING => '*SQL')) P""";

  /** In characters. Four bytes for each still fit the marker. */
  private static final int SHORT = 4000;

  /** The parameter is a CLOB, which takes jt400 two further round trips to send. */
  static BoundSql asking(String select, String statement) {
    String marker = statement.length() <= SHORT ? "CAST(? AS VARCHAR(16000))" : "?";
    return BoundSql.of(select + FIELDS_AND_SOURCE.formatted(marker), statement);
  }

  /** None for a syntax error, and none for a valid statement that names nothing. */
  public static List<StatementName> in(String statement, Catalog catalog) {
    BoundSql sql = asking("SELECT DISTINCT ", statement);
    return catalog.shared(
        sql,
        () ->
            catalog.list(
                sql,
                row ->
                    new StatementName(
                        row.text("NAME_TYPE"),
                        row.text("SCHEMA"),
                        row.text("NAME"),
                        row.text("USAGE_TYPE"),
                        row.text("SQL_STATEMENT_TYPE"))));
  }
}
