package io.db2imcp.access.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Claims;
import io.db2imcp.admin.CheckSystems;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.hostserver.DateFormat;
import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostProfile.State;
import io.db2imcp.hostserver.HostServerBuilder;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import io.db2imcp.tools.request.Progress;
import io.db2imcp.tools.request.Request;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The policy's {@code run_as}, through the real jt400 and the stand-in's profile tokens. */
class RunAsTest {
  private static final String BY_CLAIM = "{ claim: profile }";

  private static HostServerBuilder host() {
    return Shop.newHost()
        .profile(Shop.profile("ANN").excludedFrom("PAYROLL"))
        .profile(Shop.profile("BEN"))
        .profile(Shop.profile("ROOT").withAllObject())
        .profile(Shop.profile("HEIR").inGroups("OFFICE", "QSECOFR"))
        .profile(Shop.profile("GONE").in(State.DISABLED))
        .user("PRIVATE", Shop.PASSWORD);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void statementsRunUnderTheProfileWithTheDataSourcesProperties(boolean release76)
      throws Exception {
    HostServerBuilder host = release76 ? host().withOneTimeCodes() : host();
    try (Shop shop = Shop.open(host, Shop.policy(BY_CLAIM))) {
      McpClient ann = shop.bearer("ann@example.com", "'ann'");
      String payroll = "SELECT COUNT(*) FROM PAYROLL.EMPLOYEES";

      assertThat(Shop.who(ann)).isEqualTo("ANN");
      assertThat(shop.app().lastAudit().get("profile").asString()).isEqualTo("ANN");
      assertThat(shop.bearer("ben", "['BEN']").rows(payroll)).hasSize(1);
      assertThat(ann.error("execute_query", Map.of("sql", payroll))).contains("SQL0551");
      assertThat(shop.statements("")).noneMatch(run -> run.job().user().equals(StandIn.USER));
      assertThat(shop.host().events().of(Event.Attributes.class))
          .filteredOn(set -> set.job().user().equals("ANN"))
          .isNotEmpty()
          .allMatch(set -> set.dateFormat() == DateFormat.ISO && set.schema().equals("SALES"));
    }
  }

  @Test
  void nobodyIsServedAsTheSharedProfileInstead() throws Exception {
    try (Shop shop = Shop.open(host(), Shop.policy(BY_CLAIM))) {
      for (String claim : List.of("null", "''", "'*CURRENT'", "['ANN', 'BEN']", "7", "{}")) {
        assertThat(Shop.refusal(shop.bearer("x", claim))).contains("does not name one IBM i user");
      }
      assertThat(shop.host().events().all()).isEmpty();

      assertThat(Shop.refusal(shop.bearer("x", "'PRIVATE'"))).contains("CPF22E9", "AUT(*USE)");
      assertThat(Shop.refusal(shop.bearer("x", "'NOBODY'"))).contains("CPF2204");
      assertThat(Shop.refusal(shop.bearer("x", "'GONE'"))).contains("CPF22E3");
      assertThat(Shop.refusal(shop.bearer("x", "'ROOT'"))).contains("has *ALLOBJ");
      assertThat(Shop.refusal(shop.bearer("x", "'HEIR'"))).contains("has *ALLOBJ");
      assertThat(shop.statements(" AS U ")).isEmpty();

      shop.host().change(Shop.profile("GONE"));
      assertThat(Shop.who(shop.bearer("x", "'GONE'"))).isEqualTo("GONE");
    }
  }

  @Test
  void usersListsTheOnlyCallersAndMayAllowAllObject() throws Exception {
    String runAs = "{ users: { 00u1: root, 00U1: ann }, allow_allobj: true }";
    try (Shop shop = Shop.open(host(), Shop.policy(runAs))) {
      assertThat(Shop.who(shop.bearer("00u1", "'BEN'"))).isEqualTo("ROOT");
      assertThat(Shop.who(shop.bearer("00U1", "'BEN'"))).isEqualTo("ANN");
      assertThat(Shop.refusal(shop.bearer("BEN", "'BEN'"))).contains("lists no IBM i user profile");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                | needs claim or users
          '{}'                              | needs claim or users
          '{ claim: }'                      | "claim" is missing
          '{ claim: a, users: }'            | "users" is missing
          '{ claim: a, users: {} }'         | lists nobody
          '{ users: { a: "*CURRENT" } }'    | the name of a user profile
          '{ claim: a, allow_all: true }'   | Unknown key
          """)
  void aMistakeStopsTheStart(String runAs, String cause) {
    assertThatThrownBy(() -> App.start(Shop.policy(runAs)))
        .isInstanceOf(SettingException.class)
        .hasMessageContainingAll("policy.yaml:2", cause);
  }

  @Test
  void aCancelReachesTheHostAndLostTokensAreMadeAgain() throws Exception {
    Map<String, String> settings = Shop.policy(BY_CLAIM);
    settings.put("DB2I_IDLE_TIMEOUT", "3");
    try (Shop shop = Shop.open(host(), settings)) {
      Cancellation cancellation = new Cancellation();
      Caller ben =
          new Caller(
              "b", "b", "b", new Claims(McpClient.json("{groups: 'staff', profile: 'BEN'}")));
      McpClient client =
          shop.app()
              .client(
                  new Request(
                      ben, Vocabulary.DB2I, App.BASE_URL, null, cancellation, Progress.NONE));
      CompletableFuture<JsonNode> call =
          CompletableFuture.supplyAsync(() -> client.query(StandIn.ENDLESS), TestSystem.WORKERS);
      Patience.await().until(() -> !shop.statements("QTY +").isEmpty());
      cancellation.cancel();
      call.exceptionally(cancelled -> null).join();

      Patience.await().until(() -> shop.host().busyJobs() == 0 && shop.host().openJobs() == 0);
      assertThat(shop.host().events().of(Event.Cancel.class))
          .isNotEmpty()
          .allMatch(cancel -> cancel.job().user().equals("BEN"));
      assertThat(shop.host().events().of(Event.TokenMade.class)).hasSize(1);
      shop.host().expireTokens();
      assertThat(Shop.who(shop.bearer("b", "'BEN'"))).isEqualTo("BEN");
    }
  }

  @Test
  void aWrongSharedPasswordIsTriedOnceForTwentyProfiles() throws Exception {
    try (Shop shop = Shop.open(host().user(StandIn.USER, "changed"), Shop.policy(BY_CLAIM))) {
      assertThat(Shop.atOnce(20, i -> Shop.refusal(shop.bearer("u" + i, "'U" + i + "'"))))
          .allMatch(error -> error.contains("DB2I_PASSWORD"));
      assertThat(shop.host().events().failedSignOns()).hasSize(1);
    }
  }

  @Test
  void searchResultsAndCachedCatalogRowsStayWithTheirProfile() throws Exception {
    HostServerBuilder host =
        host()
            .rewrite(
                "QSYS2\\.(SYSTABLES|SYSCOLUMNS2?)\\b",
                "(SELECT * FROM QSYS2.$1 WHERE TABLE_SCHEMA <> 'PAYROLL' OR SESSION_USER = 'BEN') $1");
    try (Shop shop = Shop.open(host, Shop.policy(BY_CLAIM))) {
      Map<String, String> asked =
          Map.of(
              "find_data",
              "{question: 'salary', schema: 'PAYROLL'}",
              "list_tables",
              "{schema: 'PAYROLL'}");
      asked.forEach(
          (tool, arguments) -> {
            assertThat(shop.bearer("same", "'BEN'").reply(tool, arguments).toString())
                .contains("EMPLOYEES");
            assertThat(shop.bearer("same", "'ANN'").reply(tool, arguments).toString())
                .doesNotContain("EMPLOYEES");
          });
    }
  }

  /** ANN may read the view and the logical file, but the catalog hides what they are built on. */
  @ParameterizedTest
  @CsvSource({
    "SYSVIEWDEP, 1 = 0, NAMES",
    "SYSFILES, 1 = 0, NAMESL1",
    "SYSTABLES, TABLE_NAME <> 'PEOPLE', NAMES",
    "SYSTABLES, TABLE_NAME <> 'PEOPLE', NAMESL1",
    "SYSCOLUMNS, TABLE_NAME <> 'PEOPLE', NAMES",
    "SYSCOLUMNS, TABLE_NAME <> 'PEOPLE', NAMESL1"
  })
  void aProfileThatSeesLittleOfTheCatalogDoesNotGetPastAMask(
      String catalogView, String shown, String file) throws Exception {
    HostServerBuilder host =
        host()
            .rewrite(
                "QSYS2\\." + catalogView + "\\b",
                "(SELECT * FROM $0 WHERE %s OR SESSION_USER = 'BEN') SEEN".formatted(shown));
    Map<String, String> settings = Shop.policy(BY_CLAIM);
    String masks = "version: 1\nmasking:\n  BLIND.PEOPLE:\n    SECRET: redact\n";
    settings.put("MCP_CUSTOM_TOOLS", Scratch.file("masks.yaml", masks).toString());
    try (Shop shop = Shop.open(host, settings)) {
      String sql = "SELECT * FROM BLIND." + file;

      assertThat(shop.bearer("b", "'BEN'").rows(sql).toString())
          .contains("7")
          .doesNotContain("hush");
      JsonNode blind = shop.bearer("a", "'ANN'").query(sql);
      assertThat(blind.toString()).doesNotContain("hush");
      assertThat(blind.get("success").asBoolean()).as("%s", blind).isFalse();
    }
  }

  @BeforeAll
  static void createFilesOverAMaskedColumn() throws SQLException {
    TestSystem demo = TestSystem.demo(Map.of());
    if (demo.catalog().libraryWithTables("BLIND").isEmpty()) {
      demo.execute(
          "CREATE SCHEMA BLIND",
          "CREATE PHYSICAL FILE BLIND.PEOPLE (ID INTEGER, SECRET CHAR(4))",
          "INSERT INTO BLIND.PEOPLE VALUES (7, 'hush')",
          "CREATE VIEW BLIND.NAMES AS SELECT ID, SECRET AS OTHER FROM BLIND.PEOPLE",
          "CREATE LOGICAL FILE BLIND.NAMESL1 AS SELECT ID, SECRET FROM BLIND.PEOPLE");
    }
  }

  @Test
  void theDemoServesItsSampleProfiles() {
    try (App app = App.start(Shop.policy(BY_CLAIM))) {
      Caller alice =
          new Caller(
              "a", "a", "a", new Claims(McpClient.json("{groups: 'staff', profile: 'alice'}")));

      assertThat(Shop.who(app.client(Vocabulary.DB2I, alice))).isEqualTo("ALICE");
      assertThat(app.client(Vocabulary.DB2I, alice).call("whoami", "{}").get("profile").asString())
          .isEqualTo("ALICE");
      assertThat(doctor(app, "{profile: 'alice'}")).startsWith("ok ");
      assertThat(doctor(app, "{profile: 'qsecofr'}")).startsWith("fail ").contains("has *ALLOBJ");
      assertThat(doctor(app, "{}")).startsWith("warn ").contains("--profile");
    }
  }

  @Test
  void theDoctorNamesThePortOrTheAuthorityThatIsMissing() throws Exception {
    Map<String, String> launched =
        Map.of("db2i.system.prod.tls", "false", "db2i.system.prod.host", Shop.ADDRESS);
    try (Shop shop = Shop.open(host(), launched)) {
      assertThat(doctor(shop.app(), "{profile: 'ann'}")).startsWith("ok ");
      assertThat(doctor(shop.app(), "{profile: 'private'}"))
          .startsWith("fail ")
          .contains("GRTOBJAUT OBJ(PRIVATE) OBJTYPE(*USRPRF)");
    }
    try (Shop shop = Shop.open(host().withoutCommandServer(), launched)) {
      assertThat(doctor(shop.app(), "{profile: 'ann'}"))
          .startsWith("fail ")
          .contains("Port 8475 (remote command server) refuses connections");
    }
  }

  /** Its one line about run_as. */
  private static String doctor(App app, String arguments) {
    List<JsonNode> lines =
        app.client(Vocabulary.COMMANDS)
            .call(CheckSystems.NAME, arguments)
            .get("checks")
            .valueStream()
            .filter(check -> check.get("name").asString().contains("run_as"))
            .toList();
    assertThat(lines).hasSize(1);
    return lines.get(0).get("status").asString().toLowerCase(Locale.ROOT) + " " + lines.get(0);
  }
}
