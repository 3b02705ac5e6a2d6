package io.db2imcp.catalog.program;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Service;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source physical file. Its members are read by their path, and the same path would read a data
 * file past every mask and rule, so only {@link #of} makes one.
 */
public final class SourceFile {
  /** The most members that {@link #search} takes. */
  public static final int MEMBERS_IN_ONE_SEARCH = 50;

  private static final int LONGEST_LINE = 16_000;
  private static final String MEMBERS =
      """
      SELECT TABLE_PARTITION, SOURCE_TYPE, PARTITION_TEXT, NUMBER_ROWS, LAST_SOURCE_UPDATE_TIMESTAMP
      FROM QSYS2.SYSPARTITIONSTAT""";
  private static final String TEXT = "CAST(? AS VARGRAPHIC(258) CCSID 1200)";

  /**
   * @param type such as RPGLE or CLP
   */
  public record Member(
      String name,
      @Nullable String type,
      @Nullable String text,
      long lines,
      @Nullable String changed) {}

  /**
   * @param number from 1. It is not the sequence number that SEU shows
   */
  public record Line(int number, String text) {}

  private final Catalog catalog;
  private final Table table;

  /** A large object would take a round trip for each line. */
  private final String line;

  private SourceFile(Catalog catalog, Table table, int recordLength) {
    this.catalog = catalog;
    this.table = table;
    line = "CAST(L.LINE AS VARGRAPHIC(%d) CCSID 1200)".formatted(recordLength);
  }

  /** Empty for any other kind of file. Never cached, since a data file can take its name. */
  public static Optional<SourceFile> of(Catalog catalog, Table table) {
    BoundSql sql =
        new Select("SELECT ROW_LENGTH FROM QSYS2.SYSTABLES")
            .whereTable(table)
            .whereName("SYSTEM_TABLE_NAME", Spelling.ofSystemName(table.systemName()))
            .where("FILE_TYPE = 'S' AND TABLE_TYPE = 'P'")
            .then("");
    return catalog.list(sql, row -> row.integer("ROW_LENGTH")).stream()
        .findFirst()
        .map(length -> new SourceFile(catalog, table, Math.min(length, LONGEST_LINE)));
  }

  /** The names of a library's source files, sorted. */
  public static List<String> namesIn(Catalog catalog, String library) {
    return catalog.list(
        new Select("SELECT TABLE_NAME FROM QSYS2.SYSTABLES")
            .whereName("TABLE_SCHEMA", library)
            .where("FILE_TYPE = 'S' AND TABLE_TYPE = 'P'")
            .then("ORDER BY TABLE_NAME FETCH FIRST 100 ROWS ONLY"),
        row -> row.text("TABLE_NAME"));
  }

  public Table table() {
    return table;
  }

  public Page<Member> members(NameFilter filter, Page.Request page) {
    return new Select(MEMBERS)
        .whereTable(table)
        .whereAnyMatches(filter, "TABLE_PARTITION")
        .page(catalog, "TABLE_PARTITION", page, SourceFile::memberOf);
  }

  /** Those of the names that are members. */
  public List<Member> members(List<String> names) {
    return catalog.list(
        new Select(MEMBERS).whereTable(table).whereAnyIn(names, "TABLE_PARTITION").then(""),
        SourceFile::memberOf);
  }

  /** None, and no error, if the host cannot read the member. */
  public List<Line> lines(Member member, int from, int count) {
    BoundSql sql =
        BoundSql.of(
            """
            SELECT L.LINE_NUMBER, %s AS LINE_TEXT FROM TABLE(QSYS2.IFS_READ_UTF8(CAST(? AS VARCHAR(64)))) L
            WHERE L.LINE_NUMBER BETWEEN CAST(? AS BIGINT) AND CAST(? AS BIGINT) ORDER BY L.LINE_NUMBER"""
                .formatted(line),
            path(member),
            from,
            (long) from + count - 1);
    return Service.IFS_READ.ask(() -> catalog.list(sql, SourceFile::lineOf));
  }

  /**
   * The lines that hold any of some texts, in any letter case.
   *
   * @param most the most lines to give for one member
   * @return no entry for a member that the host could not read
   */
  public Map<Member, List<Line>> search(List<Member> members, List<String> texts, int most) {
    Map<String, Member> byPath = new HashMap<>();
    Map<Member, List<Line>> found = new HashMap<>();
    for (Member member : members) {
      if (member.lines() == 0) {
        found.put(member, List.of());
      } else if (PlainNames.isPlain(member.name())) {
        byPath.put(path(member), member);
      }
    }
    if (byPath.isEmpty()) {
      return found;
    }
    String holds = "LOCATE(UPPER(%s), UPPER(%s)) > 0".formatted(TEXT, line);
    // A member that cannot be read gives no rows, so the first line is asked for as a sign of life.
    String sql =
        """
        SELECT PATH_NAME, LINE_NUMBER, LINE_TEXT, HIT FROM (
          SELECT A.*, ROW_NUMBER() OVER (PARTITION BY PATH_NAME, HIT ORDER BY LINE_NUMBER) AS PLACE FROM (
            SELECT M.PATH_NAME, L.LINE_NUMBER, %s AS LINE_TEXT, CASE WHEN %s THEN 1 ELSE 0 END AS HIT
            FROM (VALUES %s) M (PATH_NAME), TABLE(QSYS2.IFS_READ_UTF8(M.PATH_NAME)) L) A
          WHERE HIT = 1 OR LINE_NUMBER = 1) B
        WHERE PLACE <= %d ORDER BY PATH_NAME, LINE_NUMBER"""
            .formatted(
                line,
                String.join(" OR ", Collections.nCopies(texts.size(), holds)),
                String.join(", ", Collections.nCopies(byPath.size(), "(CAST(? AS VARCHAR(64)))")),
                most);
    List<String> values = new ArrayList<>(texts);
    values.addAll(byPath.keySet());
    for (Row row : Service.IFS_READ.ask(() -> catalog.list(new BoundSql(sql, values), r -> r))) {
      List<Line> lines =
          found.computeIfAbsent(
              Objects.requireNonNull(byPath.get(row.text("PATH_NAME"))),
              first -> new ArrayList<>());
      if (row.integer("HIT") == 1) {
        lines.add(lineOf(row));
      }
    }
    return found;
  }

  private String path(Member member) {
    return "/QSYS.LIB/%s.LIB/%s.FILE/%s.MBR"
        .formatted(
            PlainNames.require(table.library().systemName()),
            PlainNames.require(table.systemName()),
            PlainNames.require(member.name()));
  }

  private static Member memberOf(Row row) {
    return new Member(
        CatalogRows.systemName(row, "TABLE_PARTITION"),
        row.optionalText("SOURCE_TYPE"),
        row.optionalText("PARTITION_TEXT"),
        row.count("NUMBER_ROWS"),
        row.optionalText("LAST_SOURCE_UPDATE_TIMESTAMP"));
  }

  /** Leading blanks stay: in fixed-form source, the column is part of the meaning. */
  private static Line lineOf(Row row) {
    return new Line(
        row.integer("LINE_NUMBER"), Objects.toString(row.value("LINE_TEXT"), "").stripTrailing());
  }
}
