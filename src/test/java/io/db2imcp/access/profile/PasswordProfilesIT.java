package io.db2imcp.access.profile;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostProfile;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.hostserver.HostServerBuilder;
import io.db2imcp.json.Json;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Callers' passwords in Liberty's own pool. The system {@code default} has no shared profile. */
@SideBySide
class PasswordProfilesIT {
  private static final String OWN_DATA_SOURCE =
      """
      <dataSource id="%1$s" jndiName="jdbc/db2i/%1$s" type="javax.sql.DataSource"
                  transactional="false" containerAuthDataRef="service">
        <jdbcDriver libraryRef="jt400"/>
        <connectionManager maxPoolSize="1" enableContainerAuthForDirectLookups="%2$s"/>
        <properties.db2.i.toolbox serverName="%3$s" portNumber="%4$d" prompt="false"/>
      </dataSource>
      """;

  private static HostServer host;
  private static Server server;

  @BeforeAll
  static void start() throws Exception {
    HostServerBuilder builder = StandIn.at("127.0.0.173").user("SERVICE", "service");
    for (int i = 0; i < 24; i++) {
      builder.profile(Shop.profile("U" + i));
    }
    host = builder.start();
    String xml =
        "<server><authData id='service' user='SERVICE' password='service'/>"
            + OWN_DATA_SOURCE.formatted("small", false, host.address(), host.databasePort())
            + OWN_DATA_SOURCE.formatted("deaf", true, host.address(), host.databasePort())
            + "</server>";
    Map<String, String> settings = StandIn.settings(host);
    settings.keySet().removeAll(List.of("DB2I_USERNAME", "DB2I_PASSWORD"));
    settings.put("MCP_AUTH_MODE", "required");
    settings.put("DB2I_SYSTEMS_XML", Scratch.file("systems.xml", xml).toString());
    settings.put("QUERY_MAX_CONCURRENT", "8");
    settings.put("QUERY_QUEUE_TIMEOUT", "120");
    server = Server.start(settings);
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
    host.close();
  }

  private static HttpResponse<String> signIn(String system, String user, String password) {
    Map<String, String> body = Map.of("system", system, "username", user, "password", password);
    return Http.post(server.url("/auth"), Json.MAPPER.writeValueAsString(body));
  }

  private static McpClient signedIn(String system, String user) {
    HttpResponse<String> answer = signIn(system, user, Shop.PASSWORD);
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(201);
    String token = Json.MAPPER.readTree(answer.body()).get("access_token").asString();
    return server.client("Authorization", "Bearer " + token);
  }

  @Test
  void twentyCallersAtOnceRunEachStatementUnderTheirOwnProfile() throws Exception {
    List<McpClient> callers =
        IntStream.range(0, 20).mapToObj(i -> signedIn("default", "U" + i)).toList();
    Shop.atOnce(40, i -> callers.get(i % 20).rows("VALUES 'for U" + i % 20 + "'"));

    assertThat(host.events().of(Event.Execute.class))
        .filteredOn(run -> run.sql().startsWith("VALUES 'for "))
        .hasSize(40)
        .allMatch(run -> run.sql().contains("'for " + run.job().user() + "'"));
  }

  @Test
  void aChangedPasswordDoesNotSignInAgainAndClosesNobodyElsesConnection() {
    signedIn("default", "U20");
    McpClient other = signedIn("default", "U21");
    host.change(HostProfile.of("U20", "changed"));
    host.events().clear();

    assertThat(signIn("default", "U20", Shop.PASSWORD).statusCode()).isEqualTo(401);
    assertThat(Shop.who(other)).isEqualTo("U21");
    assertThat(host.events().of(Event.SignOn.class))
        .extracting(Event.SignOn::user)
        .containsExactly("U20");
    assertThat(server.log()).doesNotContain(Shop.PASSWORD);
  }

  @Test
  void twoProfilesTakeTurnsAtAPoolOfOneThatHasContainerCredentials() {
    McpClient first = signedIn("small", "U22");
    McpClient second = signedIn("small", "U23");

    assertThat(List.of(Shop.who(second), Shop.who(first))).containsExactly("U23", "U22");
  }

  @Test
  void aPoolThatIgnoresTheGivenUserSignsNobodyIn() {
    HttpResponse<String> answer = signIn("deaf", "U22", "any password");

    assertThat(answer.statusCode()).isNotEqualTo(201);
    assertThat(server.log()).contains("for user profile U22 runs as SERVICE");
  }
}
