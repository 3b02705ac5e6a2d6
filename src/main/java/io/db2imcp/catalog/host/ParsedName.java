package io.db2imcp.catalog.host;

import io.db2imcp.catalog.Catalog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of QSYS2.PARSE_STATEMENT, columns included. It repeats what the statement says: no name is
 * resolved or looked up.
 *
 * @param name for a column, the table that it was written with
 * @param library null for an unqualified name
 */
public record ParsedName(
    String nameType,
    @Nullable String name,
    @Nullable String library,
    @Nullable String column,
    @Nullable String usage,
    @Nullable String statementType) {
  /** None for a syntax error, and none for a valid statement that names nothing. */
  public static List<ParsedName> in(String statement, Catalog catalog) {

    return catalog.list(
        StatementName.asking("SELECT P.COLUMN_NAME, ", statement),
        row ->
            new ParsedName(
                row.text("NAME_TYPE"),
                row.optionalText("NAME"),
                row.optionalText("SCHEMA"),
                row.optionalText("COLUMN_NAME"),
                row.optionalText("USAGE_TYPE"),
                row.optionalText("SQL_STATEMENT_TYPE")));
  }
}
