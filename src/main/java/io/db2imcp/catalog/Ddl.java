package io.db2imcp.catalog;

import io.db2imcp.failure.Failure;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Has QSYS2.GENERATE_SQL write the statements that would make an object again. Grants are left out:
 * they name user profiles, and say nothing of the data.
 *
 * @param orReplace whether to write CREATE OR REPLACE
 * @param attachments whether a table comes with its constraints and triggers
 */
public record Ddl(boolean orReplace, boolean attachments) {
  private static final String CALL =
      """
      CALL QSYS2.GENERATE_SQL(DATABASE_OBJECT_NAME => ?, DATABASE_OBJECT_LIBRARY_NAME => ?,
        DATABASE_OBJECT_TYPE => ?, CREATE_OR_REPLACE_OPTION => ?, CONSTRAINT_OPTION => ?,
        TRIGGER_OPTION => ?, HEADER_OPTION => '0', PRIVILEGES_OPTION => '0',
        STATEMENT_FORMATTING_OPTION => '0')""";

  private record Line(BigDecimal sequence, String text) {}

  /**
   * @param name for a routine, its specific name. Asked as TABLE or VIEW, an alias gives its target
   * @return empty if Db2 wrote nothing
   */
  public String generate(Catalog catalog, String library, String name, String type) {
    if (name.contains("%") || library.contains("%")) {
      throw Failure.badParams("Give the name of one object: % would match several.");
    }
    BoundSql sql =
        BoundSql.of(
            CALL, name, library, type, option(orReplace), option(attachments), option(attachments));
    return catalog.list(sql, Ddl::lineOf).stream()
        .sorted(Comparator.comparing(Line::sequence))
        .map(Line::text)
        .collect(Collectors.joining("\n"))
        .strip();
  }

  private static String option(boolean on) {
    return on ? "1" : "0";
  }

  private static Line lineOf(Row row) {
    return new Line(
        new BigDecimal(row.text("SRCSEQ")),
        Objects.toString(row.value("SRCDTA"), "").stripTrailing());
  }
}
