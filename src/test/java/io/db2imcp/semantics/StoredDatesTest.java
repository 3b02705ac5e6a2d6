package io.db2imcp.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.business.DateFormat;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every format, as a number and as text, with the values that old files really hold. */
class StoredDatesTest {
  private static final List<LocalDate> DATES =
      Stream.of(
              "1940-01-01",
              "1999-12-31",
              "2000-01-01",
              "2000-02-29",
              "2021-01-03",
              "2024-02-29",
              "2024-03-01",
              "2024-12-30",
              "2024-12-31",
              "2039-12-31")
          .map(LocalDate::parse)
          .toList();

  /** As many for each format, and all in the null group. Most lie between two real dates. */
  private static final Map<String, String> INVALID =
      Map.of(
          "cyymmdd",
          "0000000 1240231 1241301 1230229 0000229 1240431 1240100 9999999",
          "yyyymmdd",
          "00000000 20240231 20241301 20230229 21000229 20240431 00240101 99999999",
          "yymmdd",
          "000000 240231 241301 230229 240001 240431 240100 999999",
          "mmddyy",
          "000000 023124 130124 022923 000124 043124 010024 999999",
          "ddmmyy",
          "000000 310224 011324 290223 010024 310424 000124 999999",
          "julian",
          "000000 124367 123366 124000 000366 200366 124999 999999",
          "yyyyddd",
          "0000000 2024367 2023366 2024000 0999001 2100366 2024999 9999999",
          "mmddyyyy",
          "00000000 02312024 13012024 02292023 02292100 04312024 01010024 99999999",
          "ddmmyyyy",
          "00000000 31022024 01132024 29022023 29022100 31042024 01010024 99999999");

  private static final int NO_DATES = 8 + 3;

  private static String library;
  private static App app;

  private static String stored(LocalDate date, String format) {
    String century = "" + (date.getYear() / 100 - 19);
    String pattern =
        format.equals("julian") ? "cyyDDD" : format.replace("mm", "MM").replace("ddd", "DDD");
    return date.format(DateTimeFormatter.ofPattern(pattern.replace("c", "'" + century + "'")));
  }

  @BeforeAll
  static void start() throws SQLException {
    StringBuilder script = new StringBuilder("CREATE SCHEMA D~;\n");
    StringBuilder annotations = new StringBuilder("version: 1\nannotations:\n");
    StringBuilder dimensions = new StringBuilder("dimensions:\n");
    StringBuilder metrics = new StringBuilder("metrics:\n");
    INVALID.forEach(
        (format, invalid) -> {
          List<String> rows = new ArrayList<>();
          Stream.concat(
                  DATES.stream().map(date -> stored(date, format)), Stream.of(invalid.split(" ")))
              .forEach(digits -> rows.add("(%1$s, %1$s, '%1$s')".formatted(digits)));
          rows.addAll(
              List.of(
                  "(NULL, NULL, NULL)",
                  "(-1240101, 9223372036854775807, '')",
                  "(999999999, -1, '24-1-1')"));
          script.append(
              "CREATE TABLE D~.%s (N NUMERIC(9, 0), B BIGINT, T CHAR(8));\n".formatted(format));
          script.append(
              "INSERT INTO D~.%s VALUES %s;\n".formatted(format, String.join(", ", rows)));
          annotations.append(
              "  D~.%1$s: {formats: {N: %1$s, B: %1$s, T: %1$s}}\n".formatted(format));
          for (String column : List.of("n", "b", "t")) {
            dimensions.append(
                "  %1$s_%2$s: {table: D~.%1$s, column: %2$s}\n".formatted(format, column));
          }
          metrics.append("  %1$s: {table: D~.%1$s, sql: COUNT(*)}\n".formatted(format));
        });
    script.append("CREATE TABLE D~.REAL (D DATE, S TIMESTAMP);\n");
    DATES.forEach(
        date ->
            script.append(
                "INSERT INTO D~.REAL VALUES ('%1$s', '%1$s-23.59.59.999999');\n".formatted(date)));
    script.append("INSERT INTO D~.REAL VALUES (NULL, NULL);\n".repeat(NO_DATES));
    dimensions.append(
        "  real_d: {table: D~.REAL, column: D}\n  real_s: {table: D~.REAL, column: S}\n");
    metrics.append("  real: {table: D~.REAL, sql: COUNT(*)}\n");
    String suffix = OwnLibraries.create(script.toString());
    library = "D" + suffix;
    String yaml = ("" + annotations + dimensions + metrics).replace("~", suffix);
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", Scratch.file("dates.yaml", yaml).toString()));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  static Stream<String> dimensions() {
    return Stream.concat(
        INVALID.keySet().stream().sorted().flatMap(f -> Stream.of(f + "_n", f + "_b", f + "_t")),
        Stream.of("real_d", "real_s"));
  }

  private static Map<String, String> ask(String dimension, String rest) {
    return Totals.asked(
        app.client(), "{metrics: ['%s'], %s}".formatted(dimension.split("_")[0], rest));
  }

  private static int count(String dimension, String op, String values) {
    return Integer.parseInt(
        ask(
                dimension,
                "where: [{dimension: '%s', op: '%s', values: [%s]}]"
                    .formatted(dimension, op, values))
            .get(""));
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void datesFallInTheirPeriodsAndAllElseInTheNullGroup(String dimension) {
    for (String grain : List.of("day", "week", "quarter")) {
      Map<String, String> expected =
          Totals.of(DATES.stream(), date -> Totals.period(date, grain), List::size);
      expected.put("null", "" + NO_DATES);
      assertThat(ask(dimension, "by: ['%s:%s']".formatted(dimension, grain)))
          .containsExactlyEntriesOf(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("dimensions")
  void aRangeHoldsJustTheRealDatesInIt(String dimension) {
    assertThat(count(dimension, "between", "'1999-12-31', '2024-02-29'")).isEqualTo(5);
    assertThat(count(dimension, "<", "'2000-01-01'")).isEqualTo(2);
    assertThat(count(dimension, "<=", "'9999-12-31'")).isEqualTo(DATES.size());
    assertThat(count(dimension, ">", "'2024-12-30'")).isEqualTo(2);
    assertThat(count(dimension, ">", "'9999'")).isZero();
    assertThat(count(dimension, "in", "'1924-02-29', '2025-W01'")).isEqualTo(2);
    assertThat(count(dimension, "!=", "2024")).isEqualTo(DATES.size() - 4 + NO_DATES);
    assertThat(count(dimension, "is_null", "")).isEqualTo(NO_DATES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      cyymmdd_t  | "T" BETWEEN '0990101' AND '1001231'
      yyyymmdd_b | "B" BETWEEN 19990101 AND 20001231
      yymmdd_n   | "N" BETWEEN 990101 AND 991231 OR "N" BETWEEN 101 AND 1231
      julian_n   | "N" BETWEEN 99001 AND 100366
      real_s     | "S" >= TIMESTAMP('1999-01-01-00.00.00') AND "S" < TIMESTAMP('2001-01-01-00.00.00')
      """)
  void aRangeIsOnTheRawColumnWhereThatSorts(String dimension, String test) {
    String question =
        "{metrics: ['%s'], where: [{dimension: '%s', op: 'between', values: [1999, 2000]}]}";
    assertThat(
            app.client()
                .call("query_metrics", question.formatted(dimension.split("_")[0], dimension))
                .path("sql")
                .asString())
        .contains(test);
  }

  /** In WHERE, as on an IBM i, the demo makes an error of a conversion that fails. */
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"YYYYMM", "ISO"})
  void theExpressionsThatCallersAreShownRunAsTheyAre(DateFormat format) {
    String table = library + "." + format;
    List<String> expressions =
        new ArrayList<>(
            app.client()
                .callStrictly("describe_table", Map.of("schema", library, "table", format.name()))
                .findValuesAsString("expression"));
    expressions.add(
        app.client()
            .callStrictly("get_business_context", Map.of("table", table))
            .at("/data/0/formats/N/expression")
            .asString());

    assertThat(expressions)
        .hasSize(4)
        .allSatisfy(
            sql ->
                assertThat(
                        app.client()
                            .rows("SELECT N FROM " + table + " WHERE " + sql + " >= '2024-02-29'"))
                    .hasSize(5));
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"YYYYMM", "ISO"})
  void javaReadsTheFormatsAsTheSqlDoes(DateFormat format) {
    assertThat(DATES)
        .allSatisfy(
            date ->
                assertThat(format.decode(Integer.parseInt(stored(date, format.word()))))
                    .contains(date));
    assertThat(INVALID.get(format.word()).split(" "))
        .allSatisfy(digits -> assertThat(format.decode(Integer.parseInt(digits))).isEmpty());
  }
}
