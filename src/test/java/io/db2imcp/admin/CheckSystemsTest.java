package io.db2imcp.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.LiteralTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.StandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class CheckSystemsTest {
  private static final Pattern SQL =
      Pattern.compile(
          "^\\s*(SELECT|WHERE|ORDER BY) |(FROM|JOIN|CALL) (TABLE\\()?(QSYS|SYSTOOLS|SYSIBM)");

  private static List<String> lines(App app) {
    return app.client(Vocabulary.COMMANDS)
        .call(CheckSystems.NAME, "{}")
        .get("checks")
        .valueStream()
        .map(
            check ->
                "%s %s: %s"
                    .formatted(
                        check.get("status").asString().toUpperCase(Locale.ROOT),
                        check.get("name").asString(),
                        check.get("summary").asString()))
        .toList();
  }

  /** The checks of a host that runs something else in place of some of our SQL. */
  private static List<String> linesWhere(Map<String, String> settings, String... rewrites)
      throws Exception {
    try (HostServer host = StandIn.rewriting("127.0.0.68", rewrites).start()) {
      try (App app = App.start(settings, Map.of("prod", StandIn.dataSource(host)))) {
        return lines(app).stream().filter(line -> !line.startsWith("OK")).toList();
      }
    }
  }

  @Test
  void everyPieceOfSqlInTheCatalogPackageIsRun() throws IOException {
    try (App app = App.start(Map.of("DB2I_TOOLSETS", "development,operations"))) {
      assertThat(lines(app))
          .contains("OK demo: release: IBM i 7.5.")
          .allMatch(line -> line.startsWith("OK"));
      String sent =
          app.prepared().stream()
              .map(StringUtils::normalizeSpace)
              .collect(Collectors.joining("\n"));

      assertThat(sqlInTheSource())
          .hasSizeGreaterThan(40)
          .filteredOn(piece -> !sent.contains(piece))
          .as("SQL that DoctorProbes does not run")
          .isEmpty();
    }
  }

  /** Each literal that holds SQL, in the pieces between its format specifiers. */
  private static List<String> sqlInTheSource() throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> pieces = new ArrayList<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        Stream<Path> sources =
            Files.walk(Path.of("src/main/java/io/db2imcp/catalog")).filter(Files::isRegularFile)) {
      // These two write statements as text: one to be parsed, one as examples for callers.
      Path[] reads =
          sources
              .filter(file -> !file.endsWith("DoctorProbes.java") && !file.endsWith("Routine.java"))
              .toArray(Path[]::new);
      JavacTask task =
          (JavacTask)
              compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(reads));
      new TreeScanner<Void, Void>() {
        @Override
        public Void visitLiteral(LiteralTree literal, Void unused) {
          if (literal.getValue() instanceof String text && SQL.matcher(text).find()) {
            Stream.of(text.split("%(1\\$)?[sd]"))
                .map(StringUtils::normalizeSpace)
                .forEach(pieces::add);
          }
          return null;
        }
      }.scan(task.parse(), null);
    }
    return pieces;
  }

  @Test
  void eachFaultOfASystemIsOneLineThatSaysWhatToDo() throws Exception {
    List<String> lines =
        linesWhere(
            Map.of("QUERY_ALLOWED_SCHEMAS", "SALES,SAELS"),
            "OS_RELEASE FROM",
            "'2' AS OS_RELEASE FROM",
            "J.CCSID,",
            "65535 AS CCSID,",
            "= USER",
            "= 'DEMO'",
            "G.GROUP_PROFILE_NAME",
            "'QSYS'",
            "QSYS.QADBKATR",
            "QSYS.MISSING",
            "QSYS2.PARSE_STATEMENT",
            "QSYS2.MISSING");

    assertThat(lines)
        .satisfiesExactly(
            line -> assertThat(line).startsWith("FAIL prod: release: IBM i 7.2."),
            line -> assertThat(line).startsWith("WARN prod: job CCSID").contains("CCSID(37)"),
            line ->
                assertThat(line).startsWith("WARN prod: authority").contains("*ALLOBJ, *SECADM"),
            line -> assertThat(line).startsWith("WARN prod: libraries"),
            line -> assertThat(line).startsWith("WARN prod: DDS keys and members: SQLCODE -204"),
            line ->
                assertThat(line)
                    .startsWith("FAIL prod: parse check")
                    .contains("QUERY_PARSE_CHECK=false"));
  }

  @Test
  void whatTheServerDoesNotNeedIsNoFailure() throws Exception {
    assertThat(
            linesWhere(
                Map.of("QUERY_PARSE_CHECK", "false"),
                "= USER",
                "= 'DEMO'",
                "QSYS2.(PARSE_STATEMENT|ACTIVE_JOB_INFO)",
                "QSYS2.MISSING"))
        .singleElement()
        .asString()
        .startsWith("WARN prod: job CCSID");
  }
}
