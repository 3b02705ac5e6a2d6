package io.db2imcp.access.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.hostserver.HostServerBuilder;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Patience;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.SideBySide;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.Tokens;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Profile tokens with Liberty's pool in front of jt400, whose classes the WAR cannot see. */
@SideBySide
class RunAsIT {
  @Test
  void twentyCallersAtOnceRunEachStatementUnderTheirOwnProfile() throws Exception {
    HostServerBuilder builder = StandIn.at("127.0.0.172");
    for (int i = 0; i < 20; i++) {
      builder.profile(Shop.profile("U" + i));
    }
    try (HostServer host = builder.start()) {
      assumeTrue(StandIn.hasPortMapper(host), "a token needs port 449, which cannot be bound");
      Map<String, String> settings = StandIn.settings(host);
      settings.putAll(Shop.policy("{ claim: sub }"));
      settings.put("QUERY_MAX_CONCURRENT", "8");
      settings.put("QUERY_QUEUE_TIMEOUT", "120");
      settings.put("DB2I_IDLE_TIMEOUT", "6");
      try (Server server = Server.start(settings)) {
        Shop.atOnce(60, i -> client(server, "U" + i % 20).rows("VALUES 'for U" + i % 20 + "'"));

        assertThat(host.events().of(Event.Execute.class))
            // Liberty itself asks each connection of its pool for the schema.
            .noneMatch(
                run ->
                    run.job().user().equals(StandIn.USER) && !run.sql().contains("CURRENT SCHEMA"))
            .filteredOn(run -> run.sql().startsWith("VALUES 'for "))
            .hasSize(60)
            .allMatch(run -> run.sql().contains("'for " + run.job().user() + "'"));
        assertThat(server.audit())
            .filteredOn(record -> record.has("tool"))
            .hasSize(60)
            .allMatch(record -> record.get("profile").equals(record.get("subject")));
        assertThat(host.events().of(Event.TokenMade.class)).hasSize(20);
        assertThat(host.events().failedSignOns()).isEmpty();
        String[] unmapped = Tokens.header("ann@example.com", Map.of("groups", List.of("staff")));
        assertThat(Http.post(server.url("/mcp"), McpClient.message(1, "ping", "{}"), unmapped))
            .satisfies(answer -> assertThat(answer.statusCode()).isEqualTo(403))
            .satisfies(answer -> assertThat(answer.body()).contains("IBM i user profile"));
        assertThat(server.log()).doesNotContain(StandIn.PASSWORD, "FFDC");
        Patience.await().until(() -> host.openJobs() == 0);
      }
    }
  }

  private static McpClient client(Server server, String subject) {
    return server.client(Tokens.header(subject, Map.of("groups", List.of("staff"))));
  }
}
