package io.db2imcp.impact;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.as400.access.AS400JDBCDataSource;
import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.StandIn;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The toolsets {@code development} and {@code operations} through the real driver. */
class ToolsetsOnJt400Test {
  private static final Map<String, String> ON = Map.of("DB2I_TOOLSETS", "development,operations");
  private static final String AMOUNT = "{schema: 'LEGACY', object: 'INVHDR', field: 'IHAMT'}";
  private static final String MEMBER = "{schema: 'LEGACY', file: 'QRPGLESRC', member: 'INV300'}";
  private static final String SEARCH = "{schema: 'LEGACY', file: 'QRPGLESRC', search: 'ihamt'}";
  private static final String TABLE = "{schema: 'LEGACY', table: 'INVHDR'}";

  /**
   * @param rewrites patterns, each followed by what the host runs in its place
   */
  private static void onHost(BiConsumer<App, HostServer> test, String... rewrites)
      throws Exception {
    try (HostServer host = StandIn.rewriting("127.0.0.119", rewrites).start()) {
      AS400JDBCDataSource jt400 = StandIn.dataSource(host);
      jt400.setAccess("read call");
      try (App app = App.start(ON, Map.of("prod", jt400))) {
        test.accept(app, host);
      }
    }
  }

  @Test
  void eachToolAnswersAsOnTheDemo() throws Exception {
    try (App demo = App.start(ON)) {
      onHost(
          (app, host) -> {
            for (List<String> call :
                List.of(
                    List.of("where_used", AMOUNT),
                    List.of("where_used", "{object: 'CREDIT', libraries: ['LEGACY']}"),
                    List.of("read_source", MEMBER),
                    List.of("read_source", SEARCH),
                    List.of("system_health", "{}"),
                    List.of("active_jobs", "{with_sql: true}"),
                    List.of("job_log", "{job: '205311/BATCH/INVDAY'}"),
                    List.of("who_locks", TABLE),
                    List.of("who_can_access", TABLE))) {
              JsonNode result = app.client().call(call.get(0), call.get(1));
              assertThat(result.path("data")).as("%s", result).isNotEmpty();
              assertThat(result).isEqualTo(demo.client().call(call.get(0), call.get(1)));
            }
            assertThat(host.events().of(Event.Execute.class))
                .filteredOn(run -> run.sql().contains("QCMDEXC"))
                .map(run -> run.parameters().get(0))
                .containsExactly(
                    "QSYS/DSPPGMREF PGM(LEGACY/*ALL) OBJTYPE(*ALL) OUTPUT(*OUTFILE)"
                        + " OUTFILE(QTEMP/DB2IMCPREF) OUTMBR(*FIRST *REPLACE)",
                    "QSYS/DLTF FILE(QTEMP/DB2IMCPREF)");
          });
    }
  }

  @Test
  void whatAnOlderOrStricterHostRefusesIsSaidFirst() throws Exception {
    onHost(
        (app, host) -> {
          JsonNode used = app.client().call("where_used", AMOUNT);
          assertThat(WhereUsedTest.rows(used, "field_use")).contains("INV200 named");
          assertThat(used.get("warnings").toString())
              .contains("exit program may forbid QCMDEXC", "SF99704 level 10");
          assertThat(app.client().error("read_source", MEMBER)).contains("SF99704 level 10");

          JsonNode health = app.client().call("system_health", "{}");
          assertThat(health.at("/warnings/0").asString())
              .startsWith("The open inquiries could not be read.");
          assertThat(health.toString()).contains("LCKW").doesNotContain("No inquiry");
        },
        "QSYS2.(QCMDEXC|IFS_READ_UTF8|MESSAGE_QUEUE_INFO)",
        "QSYS2.MISSING");
  }

  @Test
  void sourceThatIsOlderThanWhatWasCompiledProvesNothing() throws Exception {
    onHost(
        (app, host) ->
            assertThat(WhereUsedTest.rows(app.client().call("where_used", AMOUNT), "field_use"))
                .contains("INV300 unknown"),
        "SOURCE_CHANGE_TIMESTAMP",
        "SOURCE_CHANGE_TIMESTAMP + 1 DAY");
  }

  @Test
  void theCatalogsPartIsGivenWhereProgramsCannotBeListed() throws Exception {
    onHost(
        (app, host) -> {
          JsonNode used = app.client().call("where_used", "{schema: 'LEGACY', object: 'INVHDR'}");
          assertThat(WhereUsedTest.rows(used)).contains("INVHDRL1");
          assertThat(used.at("/warnings/0").asString())
              .startsWith("The programs in LEGACY could not be read.");
        },
        "O.OBJNAME, O.OBJTYPE",
        "O.OBJNAME, O.MISSING");
  }

  @Test
  void aMemberThatTheHostSilentlySkipsIsNotTakenForEmpty() throws Exception {
    onHost(
        (app, host) -> {
          assertThat(app.client().error("read_source", MEMBER)).contains("*USE authority");
          assertThat(app.client().call("read_source", SEARCH).at("/warnings/0").asString())
              .startsWith("6 members could not be read");
          assertThat(WhereUsedTest.rows(app.client().call("where_used", AMOUNT), "field_use"))
              .contains("INV100 unknown", "INV300 unknown");
        },
        "IFS_READ_UTF8\\(",
        "IFS_READ_UTF8('/IASP' CONCAT ");
  }
}
