package io.db2imcp.access.profile;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.ibm.as400.access.AS400JDBCDataSource;
import io.db2imcp.access.Caller;
import io.db2imcp.access.Claims;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostProfile;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.hostserver.HostServerBuilder;
import io.db2imcp.testing.App;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.Tokens;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The application, with the real jt400, in front of a stand-in host that has several profiles. */
record Shop(HostServer host, App app) implements AutoCloseable {
  static final String WHO = "SELECT SESSION_USER AS U FROM SYSIBM.SYSDUMMY1";
  static final String PASSWORD = "Secret-1";

  /** Several test classes use this one, and each JVM that runs them needs an address of its own. */
  static final String ADDRESS = "127.0.0." + (180 + Integer.getInteger("test.fork", 0));

  static HostServerBuilder newHost() {
    return StandIn.at(ADDRESS);
  }

  /** One that the shared profile may make tokens for. */
  static HostProfile profile(String name) {
    return HostProfile.of(name, PASSWORD).usableBy(StandIn.USER);
  }

  static Map<String, String> policy(String runAs) {
    Map<String, String> settings = new HashMap<>(Tokens.settings());
    settings.put("MCP_AUTH_MODE", "jwt");
    String policy =
        """
        version: 1
        run_as: %s
        roles:
          staff: { groups: [staff], libraries: "*" }
        """;
    settings.put("DB2I_POLICY", Scratch.file("policy.yaml", policy.formatted(runAs)).toString());
    return settings;
  }

  static Shop open(HostServerBuilder builder, Map<String, String> settings)
      throws IOException, SQLException {
    HostServer host = builder.start();
    if (!StandIn.hasPortMapper(host)) {
      host.close();
    }
    assumeTrue(StandIn.hasPortMapper(host), "a token needs port 449, which cannot be bound");
    try {
      return new Shop(host, instance(host, settings));
    } catch (RuntimeException e) {
      host.close();
      throw e;
    }
  }

  static App instance(HostServer host, Map<String, String> settings) {
    AS400JDBCDataSource jt400 =
        new AS400JDBCDataSource(host.address(), StandIn.USER, StandIn.PASSWORD.toCharArray());
    jt400.setPrompt(false);
    jt400.setTcpNoDelay(true);
    jt400.setThreadUsed(false);
    jt400.setDateFormat("iso");
    jt400.setLibraries("SALES");
    return App.start(settings, Map.of("prod", jt400));
  }

  ProfileSignIn signIns() {
    return app.bean(ProfileSignIn.class);
  }

  SignInResult signIn(String user, String password) {
    return signIns().signIn("prod", user, password, null);
  }

  HostSignIn signedIn(String user) {
    return ((SignInResult.SignedIn) signIn(user, PASSWORD)).signIn();
  }

  McpClient client(HostSignIn signIn) {
    return app.client(
        Vocabulary.DB2I, new Caller(signIn.profile(), signIn.profile()).signedInAs(signIn));
  }

  /** The bearer of a token whose claim {@code profile} is this JSON. */
  McpClient bearer(String subject, String profile) {
    String claims = "{sub: '%s', groups: ['staff'], profile: %s}".formatted(subject, profile);
    return app.client(
        Vocabulary.DB2I, new Caller(subject, subject, subject, new Claims(McpClient.json(claims))));
  }

  static String who(McpClient client) {
    return client.rows(WHO).at("/0/U").asString();
  }

  static String refusal(McpClient client) {
    return client.error("execute_query", Map.of("sql", WHO));
  }

  List<Event.Execute> statements(String part) {
    return host.events().of(Event.Execute.class).stream()
        .filter(run -> run.sql().contains(part))
        .toList();
  }

  /** Runs that many pieces of work, twenty at a time. */
  static <T> List<T> atOnce(int count, IntFunction<T> work)
      throws InterruptedException, ExecutionException {
    ExecutorService callers = Executors.newFixedThreadPool(20);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result :
          callers.invokeAll(
              IntStream.range(0, count).<Callable<T>>mapToObj(i -> () -> work.apply(i)).toList())) {
        results.add(result.get());
      }
      return results;
    } finally {
      callers.shutdown();
    }
  }

  @Override
  public void close() throws IOException, SQLException {
    try (host) {
      app.close();
    }
  }
}
