package io.db2imcp.deploy;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Command;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.Tokens;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The WAR beside another application, in a server that has only the lines of own-server.xml. */
@SideBySide
@Order(1) // It is long, so it starts early.
class OwnLibertyIT {
  private static final PlainLiberty LIBERTY = new PlainLiberty();
  private static final Path AUDIT_LOG = Scratch.folder().resolve("audit.jsonl");

  /** The example's own data source stays as it is. These show what the WAR warns of. */
  private static final String SERVER =
      """
      <server>
        <include location="own-server.xml"/>
        <httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="%d" httpsPort="-1"/>
        <!-- As on a slow machine, where the default 30 seconds pass before the WAR runs. -->
        <applicationManager startTimeout="1s"/>
        <webApplication location="shop.war" contextRoot="/shop"/>
        <dataSource jndiName="jdbc/db2i/unused" containerAuthDataRef="db2i">
          <jdbcDriver libraryRef="jt400"/>
          <properties.db2.i.toolbox serverName="erp.invalid" dateFormat="iso"/>
        </dataSource>
      </server>""";

  private static HostServer host;

  @BeforeAll
  static void start() throws Exception {
    host = StandIn.at("127.0.0.61").start();
    assumeTrue(
        StandIn.hasPortMapper(host), "Liberty's defaults need port 449, which cannot be bound");
    Files.copy(Path.of("liberty/deploy/own-server.xml"), LIBERTY.file("own-server.xml"));
    Files.copy(Path.of("target/db2i-mcp.war"), LIBERTY.file("apps/db2i-mcp.war"));
    Files.copy(
        Command.HOME.resolve("wlp/usr/servers/db2i/jdbc/jt400.jar"),
        LIBERTY.file("jdbc/jt400.jar"));
    Files.writeString(LIBERTY.file("apps/shop.war/index.html"), "The shop");
    Files.writeString(LIBERTY.file("server.xml"), SERVER.formatted(LIBERTY.port()));
    Map<String, String> variables = new HashMap<>(StandIn.settings(host));
    variables.remove("MCP_AUTH_MODE");
    variables.putAll(Tokens.settings());
    variables.put("DB2I_KEYSTORE_PASSWORD", "keystore-secret");
    variables.put("QUERY_TIMEOUT", "10");
    variables.put("MCP_AUDIT_LOG", AUDIT_LOG.toString());
    variables.put("Export_Enabled", "true"); // Letter case does not matter here either.
    variables.put("EXPORT_DIR", Scratch.folder().resolve("exports").toString());
    LIBERTY.start(variables);
    LIBERTY.awaitStarted("db2i-mcp");
    LIBERTY.awaitStarted("shop");
  }

  @AfterAll
  static void stop() throws Exception {
    if (StandIn.hasPortMapper(host)) {
      LIBERTY.close();
    }
    host.close();
  }

  private static McpClient client() {
    return Http.mcp(LIBERTY.url("/db2i/mcp"), Tokens.header("ann"));
  }

  @Test
  void itSignsOnWithTheContainersCredentialsAndTakesNoLocks() {
    assertThat(client().rows("SELECT CUSTNO FROM SALES.CUSTOMERS WHERE CUSTNO = 1001"))
        .isEqualTo(McpClient.json("[{CUSTNO: 1001}]"));
    assertThat(host.events().failedSignOns()).isEmpty();
    List<Event.Attributes> attributes = host.events().of(Event.Attributes.class);
    assertThat(attributes.get(attributes.size() - 1).commitLevel())
        .isIn(Event.CommitLevel.NONE, Event.CommitLevel.READ_UNCOMMITTED);
  }

  @Test
  void datesAreIsoWhateverTheJobsFormat() {
    assertThat(
            client()
                .rows(
                    "SELECT DATE('2026-03-04') AS D, TIME('13:14:15') AS T FROM SYSIBM.SYSDUMMY1"))
        .isEqualTo(McpClient.json("[{D: '2026-03-04', T: '13:14:15'}]"));
  }

  @Test
  void aDateThatTwoDigitYearsCannotHoldIsNotLostInSilence() {
    assertThat(
            client()
                .query("SELECT DATE('0001-01-01') AS D FROM SYSIBM.SYSDUMMY1")
                .at("/warnings/0")
                .asString())
        .contains("Column D shows null");
  }

  @Test
  void theStartNamesWhatIsUnsafeAboutEachDataSource() {
    assertThat(LIBERTY.log())
        .contains(
            "jdbc/db2i/prod may send two-digit years", "jdbc/db2i/unused is reached without TLS")
        .doesNotContain("prod is reached", "unused may send", "no resource factory");
  }

  @Test
  void aQueryPastItsTimeIsCancelledOnTheHost() {
    assertThat(client().query(StandIn.ENDLESS).get("error").asString()).contains("timed out");
    assertThat(host.events().of(Event.Cancel.class)).isNotEmpty();
    await().until(() -> host.busyJobs() == 0);
    assertThat(client().rows("VALUES 1")).hasSize(1);
  }

  @Test
  void theChallengeLeadsToMetadataUnderTheContextRoot() {
    String metadata = LIBERTY.url("/db2i/.well-known/oauth-protected-resource/mcp");
    HttpResponse<String> challenge = Http.post(LIBERTY.url("/db2i/mcp"), "{}");

    assertThat(challenge.statusCode()).isEqualTo(401);
    assertThat(challenge.headers().firstValue("WWW-Authenticate"))
        .hasValue("Bearer resource_metadata=\"" + metadata + '"');
    assertThat(McpClient.json(Http.get(metadata).body()).get("resource").asString())
        .isEqualTo(LIBERTY.url("/db2i/mcp"));
  }

  @Test
  void exportLinksWorkUnderTheContextRoot() {
    String url =
        client()
            .call("export_query", "{sql: 'SELECT CUSTNO FROM SALES.CUSTOMERS', format: 'csv'}")
            .get("url")
            .asString();

    assertThat(url).startsWith(LIBERTY.url("/db2i/exports/"));
    assertThat(Http.get(url).body()).contains("CUSTNO", "1001");
  }

  @Test
  void theConsoleAndItsFilesLoadUnderTheContextRoot() {
    HttpResponse<String> page = Http.get(LIBERTY.url("/db2i/"));
    List<URI> files =
        Pattern.compile("(?:src|href)=\"([^\"#:]+)\"")
            .matcher(page.body())
            .results()
            .map(link -> page.uri().resolve(link.group(1)))
            .toList();

    assertThat(files)
        .isNotEmpty()
        .allSatisfy(
            file ->
                assertThat(Http.get(file.toString()).statusCode()).as("%s", file).isEqualTo(200));
  }

  @Test
  void theOtherApplicationIsLeftAlone() {
    HttpResponse<String> page =
        Http.get(LIBERTY.url("/shop/index.html"), "Authorization", "Bearer of-the-shop");

    assertThat(page.statusCode()).isEqualTo(200);
    assertThat(page.body()).isEqualTo("The shop");
  }

  /** Here Liberty never waits for running calls. At a SIGTERM it usually does, but not always. */
  @Test
  @Order(Integer.MAX_VALUE)
  void stoppingTheApplicationAnswersAndRecordsARunningCall() throws Exception {
    host.events().clear();
    CompletableFuture<JsonNode> call =
        CompletableFuture.supplyAsync(() -> client().query(StandIn.ENDLESS));
    StandIn.awaitEndlessQueries(host, 1);

    Files.delete(LIBERTY.file("apps/db2i-mcp.war"));
    await().until(() -> LIBERTY.log().contains("CWWKZ0009I: The application db2i-mcp"));

    List<JsonNode> records = Scratch.jsonLines(AUDIT_LOG);
    assertThat(records.get(records.size() - 1).path("event").asString()).isEqualTo("shutdown");
    assertThat(List.of(records.get(records.size() - 2), call.join()))
        .allSatisfy(
            ended ->
                assertThat(ended.path("error").asString())
                    .contains("the server is stopping", "cancelled on the host"));
    await().until(() -> host.busyJobs() == 0);
  }
}
