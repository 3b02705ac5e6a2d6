package io.db2imcp.ui;

import static io.db2imcp.ui.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.hostserver.HostServerBuilder;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import io.db2imcp.testing.Tokens;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The console as it is deployed: with JWT and roles, under a context root, behind a proxy. */
class DeployedConsoleIT {
  private static final HostServerBuilder HOST = StandIn.at("127.0.0.91");
  private static final String LIBRARY = "MARKUP" + System.currentTimeMillis();
  private static final String YAML =
      """
      version: 1
      instructions: '%1$s'
      masking:
        SALES.CUSTOMERS: { TAX_ID: last4 }
      annotations:
        %2$s.NOTES: { description: '%1$s', columns: { NOTE: '%1$s' } }
      tools:
        - name: notes
          title: '%1$s'
          description: '%1$s'
          parameters: { word: { type: string, description: '%1$s' } }
          sql: SELECT NOTE FROM %2$s.NOTES WHERE NOTE = :word
      """
          .formatted(MARKUP, LIBRARY);

  /** A test that needs a system to be down has one of its own, of which nothing is cached. */
  private static final String SYSTEMS =
      """
      profiles:
        - { name: head, host: %1$s, username: %2$s, password: "${SECRET}", jdbcOptions: "%3$s" }
        - { name: branch, host: %1$s, username: %2$s, password: "${SECRET}", jdbcOptions: "%3$s" }
        - { name: annex, host: %1$s, username: %2$s, password: "${SECRET}", jdbcOptions: "%3$s" }
        - { name: depot, host: %1$s, username: %2$s, password: "${SECRET}", jdbcOptions: "%3$s" }
      """;

  private static final String FURTHER_ROLES =
      """
        clerk: { groups: [clerks], systems: [branch], libraries: ["*"] }
        rover: { groups: [rovers], systems: [head, annex], libraries: ["*"] }
        packer: { groups: [packers], systems: [depot], libraries: ["*"] }
        archivist:
          groups: [archivists]
          systems: [head]
          libraries: ["*"]
          tools: [list_schemas, list_tables, search_tables, describe_table, get_related_objects]
      """;
  private static Browser browser;
  private static Server server;
  private static PrefixProxy proxy;
  private static IdentityProvider provider;

  @BeforeAll
  static void startWhileTheHostIsDown() throws Exception {
    browser = Browser.get();
    TestSystem.demo(Map.of())
        .execute(
            "CREATE SCHEMA " + LIBRARY,
            "CREATE TABLE " + LIBRARY + ".NOTES (NOTE VARCHAR(60))",
            "CREATE TABLE " + LIBRARY + ".TEXTS (NOTE VARCHAR(60))",
            "LABEL ON TABLE " + LIBRARY + ".TEXTS IS '" + MARKUP + "'");
    Map<String, String> settings = new HashMap<>(Tokens.settings());
    try (HostServer host = HOST.start()) {
      String options = StandIn.settings(host).getOrDefault("DB2I_JDBC_OPTIONS", "naming=sql");
      String systems = SYSTEMS.formatted(host.address(), StandIn.USER, options);
      settings.put("DB2I_PROFILES", Scratch.file("systems.yaml", systems).toString());
    }
    settings.put("SECRET", StandIn.PASSWORD);
    String policy =
        Scratch.read(Path.of("liberty/policy.yaml"))
                .replace("[sales]", "[sales]\n    systems: [head]")
            + FURTHER_ROLES;
    settings.put("DB2I_POLICY", Scratch.file("policy.yaml", policy).toString());
    settings.put("MCP_AUTH_MODE", "jwt");
    settings.put("MCP_CUSTOM_TOOLS", Scratch.file("markup.yaml", YAML).toString());
    String root = "<server><webApplication id='db2i-mcp' contextRoot='/apps/db2i'/></server>";
    settings.put("DB2I_SYSTEMS_XML", Scratch.file("root.xml", root).toString());
    proxy = new PrefixProxy(() -> server);
    settings.put("MCP_PUBLIC_URL", proxy.url("/apps/db2i"));
    settings.put("EXPORT_ENABLED", "true");
    settings.put("EXPORT_DIR", Scratch.folder().resolve("exports").toString());
    settings.put("EXPORT_REQUIRE_OWNER", "true");
    provider = new IdentityProvider(() -> token("ana", "clerks"));
    settings.put("MP_JWT_VERIFY_ISSUER", provider.issuer());
    settings.put("DB2I_CONSOLE_CLIENT_ID", "db2i-console");
    settings.put("MCP_AUTH_SCOPES", "db2i.read");
    server = Server.start(settings);
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      proxy.close();
      provider.close();
      server.close();
    }
  }

  @AfterEach
  void nothingWentWrong() {
    browser.assertUndisturbed();
  }

  @Test
  void onlyThePageAndItsFilesAreOpen() {
    for (String path : List.of("/", "/ui/console/main.js")) {
      assertThat(Http.get(server.url("/apps/db2i" + path)).statusCode()).as(path).isEqualTo(200);
    }
    for (String path : List.of("/mcp", "/other", "/webjars/chart.js/4.4.1/LICENSE.md")) {
      assertThat(Http.get(server.url("/apps/db2i" + path)).statusCode()).as(path).isEqualTo(401);
    }
  }

  @Test
  void takesATokenKeepsItInMemoryAndSaysWhenItHasExpired() {
    String token = signIn();
    browser.expect(".snippet", proxy.url("/apps/db2i/mcp"), "$DB2I_MCP_TOKEN");
    assertThat(browser.driver.getPageSource() + browser.driver.getCurrentUrl())
        .doesNotContain(token);
    assertThat(browser.run("return localStorage.length + sessionStorage.length + document.cookie"))
        .isEqualTo("0");

    typeUnderAnExpiredToken();
    browser.paste("#token", token, Keys.ENTER);
    assertThat(browser.find("[name=sql]").getDomProperty("value")).isEqualTo("VALUES 42");
    browser.click("Sign out");
    browser.expect("h1", "Sign in");
    assertThat(browser.run("return sessionStorage.length")).isEqualTo(0L);
  }

  @Test
  void signsInAtTheCompanysProviderAndKeepsWhatWasTyped() {
    signIn();
    typeUnderAnExpiredToken();
    browser.click("Sign in with your company account");

    assertThat(browser.find("[name=sql]").getDomProperty("value")).isEqualTo("VALUES 42");
    assertThat(provider.asked())
        .containsEntry("client_id", "db2i-console")
        .containsEntry("scope", "db2i.read")
        .containsEntry("redirect_uri", proxy.url("/apps/db2i/"));
    assertThat(browser.driver.getCurrentUrl()).doesNotContain("the-code");
    browser.click("Sign out");
    assertThat(Http.post(server.url("/apps/db2i/auth"), "{}").body()).contains("not_found");
  }

  @Test
  void typedTextOutlastsWrongTokensButOnlyForTheSamePerson() {
    signIn();
    typeUnderAnExpiredToken();
    browser.paste("#token", "mistyped", Keys.ENTER);
    browser.paste("#token", token("ana", "visitors"), Keys.ENTER);
    browser.expect(".sign-in", "none of your groups has a role");

    browser.paste("#token", token("ana", "clerks"), Keys.ENTER);
    assertThat(browser.find("[name=sql]").getDomProperty("value")).isEqualTo("VALUES 42");

    browser.driver.navigate().refresh();
    browser.paste("#token", token("ben", "clerks"), Keys.ENTER);
    assertThat(browser.find("[name=sql]").getDomProperty("value")).isEmpty();
    assertThat(browser.run("return sessionStorage.length")).isEqualTo(0L);
  }

  @Test
  void namesTheOneSystemOfARoleBeforeAnyToolAnswersAndTheCardsAgree() {
    browser.open(proxy.url("/apps/db2i/"));
    browser.run(
        """
        const [send, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
        window.fetch = async (path, request) =>
          (request.body.includes('tools/call') && (await held), send(path, request))""");
    browser.paste("#token", token("pia", "packers"), Keys.ENTER);
    browser.find(".system .state");
    assertThat(browser.texts(".system strong")).containsExactly("depot");

    browser.run("release()");
    browser.expect("[aria-label='Your rights']", "depot", "cannot be reached");
    assertThat(browser.texts(".system .state")).containsExactly("Down");
  }

  @Test
  void findsATablePastTheFirstThousandAndShowsOnlyWhatTheCallersToolsCanFill() throws Exception {
    TestSystem demo = TestSystem.demo(Map.of());
    String many = LIBRARY + "_MANY";
    demo.execute(
        "CREATE SCHEMA " + many,
        "CREATE TABLE " + many + ".ZEBRA_CROSSINGS FOR SYSTEM NAME STRIPES (ID INTEGER)",
        "LABEL ON TABLE " + many + ".ZEBRA_CROSSINGS IS 'Where people walk'");
    demo.execute(
        IntStream.range(0, 1_000)
            .mapToObj(
                number ->
                    "CREATE ALIAS %1$s.A%2$03d FOR %1$s.ZEBRA_CROSSINGS".formatted(many, number))
            .toArray(String[]::new));
    try (HostServer host = HOST.start()) {
      browser.open(proxy.url("/apps/db2i/#/data/head/" + many));
      browser.paste("#token", token("ada", "archivists"), Keys.ENTER);
      browser.click("Show more");
      browser.expect(".tile strong", "A000", "A399");
      for (String words : List.of("zebra", "stripes", "people walk")) {
        browser.run("document.querySelector('.tiles').replaceChildren()");
        browser.paste(".find", words, Keys.TAB);
        browser.expectExactly(".tile strong", "ZEBRA_CROSSINGS");
      }

      browser.click("ZEBRA_CROSSINGS");
      browser.expectExactly(".tabs a", "Columns", "Keys and members", "Relations", "Used by");
      browser.click("Used by");
      browser.expect("main", "Programs and queries that use it are not in this list.");
      browser.expectExactly(".top nav a", "Overview", "Data", "Tools");
      browser.paste(".search input", "stripes", Keys.ENTER);
      browser.expectExactly(".tile strong", many + ".ZEBRA_CROSSINGS");
    } finally {
      demo.execute("DROP SCHEMA " + many);
    }
  }

  @Test
  void theHistoryOutlastsAReloadAndEndsWithTheSignIn() {
    String token = signIn();
    browser.click("SQL");
    browser.typeSql("VALUES 42", Browser.RUN);
    browser.expectExactly(".history code", "VALUES 42");

    browser.driver.navigate().refresh();
    browser.paste("#token", token, Keys.ENTER);
    browser.expectExactly(".history code", "VALUES 42");

    browser.click("Sign out");
    browser.paste("#token", token, Keys.ENTER);
    browser.click("SQL");
    assertThat(browser.sql()).isEmpty();
    assertThat(browser.texts(".history code")).isEmpty();
  }

  @Test
  void anAddressDoesNotShowOnePersonsWordsToTheNext() {
    String token = signIn();
    browser.paste(".search input", "dismissal", Keys.ENTER);
    browser.driver.navigate().refresh();
    browser.paste("#token", token, Keys.ENTER);
    browser.expect(".heading", "dismissal");

    browser.paste(".search input", "severance", Keys.ENTER);
    browser.click("Sign out");
    browser.paste("#token", token("ben", "clerks"), Keys.ENTER);
    browser.find(".system");
    browser.driver.navigate().back();
    browser.expect("main", "Nothing to look for");
    assertThat(browser.driver.getCurrentUrl()).doesNotContain("dismissal");
  }

  @Test
  void backDoesNotReviveASignInThatWasLeft() {
    signIn();
    browser.find(".system");
    browser.driver.get(proxy.url("/apps/db2i/?again"));
    browser.find("#token");
    browser.driver.navigate().back();

    browser.expectExactly("h1", "Sign in");
  }

  @Test
  void aCallerWithTwoSystemsIsToldWhichOneAnswered() throws Exception {
    try (HostServer host = HOST.start()) {
      browser.open(proxy.url("/apps/db2i/#/data"));
      browser.paste("#token", token("rob", "rovers"), Keys.ENTER);
      browser.click("annex");
      browser.expect(".heading", "What you may read on annex.");
      browser.click("SQL");
      browser.typeSql("VALUES 42", Browser.RUN);
      browser.expect(".actions", "Answered by annex");

      browser.find("[aria-label=System]").sendKeys("head");
      browser.expect(".outcome", "The question has changed.");
      browser.click("Run");
      browser.expect(".actions", "Answered by head");
      assertThat(browser.texts(".outcome .notice")).isEmpty();

      browser.typeSql(" + 1");
      browser.expect(".outcome", "The question has changed.");
    }
  }

  @Test
  void aLongRuleWraps() throws Exception {
    try (HostServer host = HOST.start()) {
      browser.open(proxy.url("/apps/db2i/"));
      browser.paste("#token", token("sam", "sales"), Keys.ENTER);
      browser.expect(".share", "ON C.CUSTNO = O.CUSTNO WHERE C.COUNTRY IN");
    }
    browser.assertFitsTheWidth();
    browser.atWidth(360, browser::assertFitsTheWidth);
  }

  @Test
  void showsASystemDownThenUpAndKeepsItsTextsAsText() throws Exception {
    signIn();
    browser.expect(".instructions", MARKUP);
    browser.click("Check");
    browser.expect(".system", "Down", "System \"branch\" cannot be reached");
    browser.click("Data");
    browser.expect(".notice.error", "The system cannot be reached");

    try (HostServer host = HOST.start()) {
      browser.click("Try again");
      browser.click(LIBRARY);
      browser.expect("h1", LIBRARY);
      Browser.eventually(
          () -> assertThat(browser.texts(".tile small")).containsExactly(MARKUP, MARKUP));
      browser.click("NOTES");
      browser.expect(".column-list", MARKUP);
      browser.click("Overview");
      browser.expect(".system", "Up");
      assertThat(host.events().all()).isNotEmpty();
      downloadAsTheOwner();
    }
    browser.click("Tools");
    browser.click("notes");
    browser.find("main form");
    assertThat(browser.texts("h1, .heading p, .field small"))
        .containsExactly(MARKUP, MARKUP, MARKUP);
  }

  private static void downloadAsTheOwner() {
    browser.click("Tools");
    browser.click("export_query");
    browser.find("[name=format]").sendKeys("csv");
    browser.paste("[name=sql]", "SELECT 42 AS N FROM SYSIBM.SYSDUMMY1", Browser.RUN);
    assertThat(browser.download()).isEqualTo("\uFEFFN\r\n42\r\n");
  }

  private static void typeUnderAnExpiredToken() {
    long hourAgo = Instant.now().getEpochSecond() - 3600;
    String expired =
        Tokens.signed("ana", Map.of("iss", provider.issuer(), "iat", hourAgo - 60, "exp", hourAgo));
    browser.click("Tools");
    browser.click("execute_query");
    browser.find("[name=sql]");
    browser.run(
        "return import('./ui/console/mcp.js').then(mcp => mcp.useToken(arguments[0]))", expired);
    browser.paste("[name=sql]", "VALUES 42", Browser.RUN);
    browser.expect(".sign-in", "The access token has expired");
  }

  private static String token(String person, String group) {
    return Tokens.signed(
        person, Map.of("iss", provider.issuer(), "groups", List.of(group), "country", "DE"));
  }

  /** The address lacks its last slash, as people type it. */
  private static String signIn() {
    String token = token("ana", "clerks");
    browser.open(proxy.url("/apps/db2i"));
    browser.paste("#token", token, Keys.ENTER);
    return token;
  }
}
