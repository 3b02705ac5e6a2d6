package io.db2imcp.tools.db2i;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds our own SQL to what a real IBM i takes. The demo refuses a column that IBM does not
 * document; the forms below are checked on the text as well, because the demo's parser is not
 * IBM's.
 */
class ShippedSqlTest {
  private static final Map<String, String> UNSAFE_FORMS =
      Map.of(
          "a subquery as a predicate, refused in CASE and select lists",
              "\\bEXISTS\\b|\\bIN\\s*\\(\\s*SELECT",
          "a comparison of rows", "\\(\\w+, \\w+\\) (IN|[<>])",
          "grouping by position", "GROUP BY \\d",
          "INTERSECT ALL or EXCEPT ALL", "(INTERSECT|EXCEPT) ALL",
          "BOOLEAN, which came with 7.5", "\\b(TRUE|FALSE|BOOLEAN)\\b",
          "a character whose byte varies by CCSID", "[|!^$#@]",
          "every column of a catalog view", "SELECT \\* FROM QSYS",
          "a marker that takes its length from a column", "(?<!CAST\\(|=> |OFFSET |FIRST )\\?",
          "a closing semicolon", ";\\s*$");

  private static App app;

  @BeforeAll
  static void start() {
    app = App.start(Map.of("MCP_CUSTOM_TOOLS", "liberty/business"));
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  private static List<String> unsafeFormsIn(String sql) {
    return UNSAFE_FORMS.keySet().stream()
        .filter(form -> Pattern.compile(UNSAFE_FORMS.get(form)).matcher(sql).find())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("io.db2imcp.tools.db2i.Example#all")
  void catalogStatementsHaveSafeFormsAndBindTheirValues(Example example) {
    app.prepared().clear();

    assertThat(example.send(app.client())).isEqualTo(example.answer());

    for (String sql : app.prepared()) {
      assertThat(unsafeFormsIn(sql)).as(sql).isEmpty();
      if (sql.matches("(?s).*\\b(QSYS2?|SYSTOOLS)\\..*")) {
        assertThat(sql)
            .doesNotContain("SALES", "LEGACY", "CUSTOMERS", "INVHDR", "NET_PRICE", "2026");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT CASE WHEN EXISTS (SELECT 1 FROM B) THEN 1 END FROM A",
        "SELECT X FROM A WHERE (X, Y) > (1, 2)",
        "SELECT X FROM A GROUP BY 1",
        "SELECT X FROM A EXCEPT ALL SELECT X FROM B",
        "SELECT X FROM A WHERE Y = TRUE",
        "SELECT X || Y FROM A",
        "SELECT * FROM QSYS2.SYSROUTINES",
        "SELECT X FROM A WHERE SYSTEM_TABLE_NAME = ?",
        "VALUES 1;"
      })
  void eachUnsafeFormIsNoticed(String sql) {
    assertThat(unsafeFormsIn(sql)).hasSize(1);
  }

  @Test
  void everyCatalogObjectIsInTheTableOfReleases() throws IOException {
    Pattern object =
        Pattern.compile("(?:FROM|JOIN|CALL) (?:TABLE\\()?((?:QSYS2?|SYSTOOLS|SYSIBMADM)\\.\\w+)");
    Set<String> used;
    try (Stream<Path> files =
        Files.walk(Path.of("src/main/java/io/db2imcp/catalog")).filter(Files::isRegularFile)) {
      used =
          files
              .flatMap(file -> object.matcher(Scratch.read(file)).results())
              .map(match -> match.group(1))
              .collect(Collectors.toSet());
    }
    List<String> documented =
        Pattern.compile("(?m)^\\| `([\\w.]+)` \\|")
            .matcher(Scratch.read(Path.of("docs/catalog.md")))
            .results()
            .map(match -> match.group(1))
            .toList();

    assertThat(used).contains("QSYS2.SYSTABLES");
    assertThat(documented).containsAll(used);
  }
}
