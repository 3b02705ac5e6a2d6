package io.db2imcp.bench;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.Http;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.Tokens;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.awaitility.Awaitility;

/** Calls a second of {@code execute_query} through jt400, beside plain JDBC and mcp-server-db2i. */
public final class CallsBenchmark {
  /** Java's compiler is still at work after the first, and on two cores needs the second. */
  private static final Duration EARLY = Duration.ofSeconds(30);

  private static final Duration LATE = Duration.ofMinutes(2);
  private static final Duration RUN = Duration.ofSeconds(10);
  private static final int CLIENTS = 16;
  private static final String PEER = "mcp-server-db2i";
  private static final List<Integer> ROWS = List.of(1, 100);

  /** One row of the table. */
  private record Figure(String name, Duration after, int rows, int clients, Load load) {
    boolean comparesWith(Figure other) {
      return after.equals(other.after) && rows == other.rows && clients == other.clients;
    }
  }

  private final HostServer host;
  private final List<Figure> figures = new ArrayList<>();

  private CallsBenchmark(HostServer host) {
    this.host = host;
  }

  /** The one optional argument is the command that starts mcp-server-db2i. */
  public static void main(String[] arguments) throws Exception {
    Demo.begin();
    Bench.createTable();
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try (HostServer host = StandIn.at("127.0.0.60").start()) {
      timer.scheduleAtFixedRate(host.events()::clear, 1, 1, TimeUnit.SECONDS);
      CallsBenchmark benchmark = new CallsBenchmark(host);
      System.out.println(
          "| | After s of load | Rows | Clients | Calls a second | Median ms | p99 ms |\n|---|--:|--:|--:|--:|--:|--:|");
      benchmark.measure("Plain JDBC", rows -> () -> benchmark.jdbc(rows));
      benchmark.ours("db2i-mcp", Map.of());
      Map<String, String> jwt = new HashMap<>(Tokens.settings());
      jwt.put("MCP_AUTH_MODE", "jwt");
      benchmark.ours("db2i-mcp with JWT", jwt, Tokens.header("ana"));
      if (arguments.length > 0) {
        benchmark.peer(arguments[0]);
        benchmark.printRatios();
      }
    } finally {
      timer.shutdown();
    }
  }

  private void ours(String name, Map<String, String> settings, String... headers) throws Exception {
    try (Server server = Bench.start(host, settings)) {
      served(name, server.url("/mcp"), server.command().process(), headers);
    }
  }

  /** Its parse check is off, since it cannot read the stand-in's answer. */
  private void peer(String command) throws Exception {
    int port = Http.freePort();
    Path folder = Scratch.folder();
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(command).toAbsolutePath().toString())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile());
    builder.environment().putAll(StandIn.settings(host));
    builder
        .environment()
        .putAll(
            Map.of(
                "DB2I_DRIVER", "jt400",
                "MCP_TRANSPORT", "http",
                "MCP_HTTP_PORT", String.valueOf(port),
                "QUERY_PARSE_CHECK", "false",
                "RATE_LIMIT_ENABLED", "false",
                "LOG_LEVEL", "error",
                "NODE_ENV", "production",
                "MCP_AUDIT_LOG", folder.resolve("audit.jsonl").toString()));
    Process process = builder.start();
    try {
      String url = "http://127.0.0.1:" + port + "/mcp";
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .untilAsserted(Bench.query(url, 1)::call);
      served(PEER, url, process);
    } finally {
      process.destroy();
    }
  }

  private void served(String name, String url, Process process, String... headers)
      throws Exception {
    measure(name, rows -> () -> Bench.query(url, rows, headers));
    System.out.printf(
        "%s: %d MB resident; %d round trips for a repeated query%n",
        name, Bench.residentMegabytes(process), roundTrips(Bench.query(url, 1, headers)));
  }

  private void measure(String name, IntFunction<Callable<Load.Client>> clientFor) throws Exception {
    warmUp(EARLY, clientFor);
    for (int rows : ROWS) {
      note(
          new Figure(
              name, EARLY, rows, CLIENTS, Load.measure(CLIENTS, RUN, clientFor.apply(rows))));
    }
    warmUp(LATE.minus(EARLY).minus(RUN.multipliedBy(ROWS.size())), clientFor);
    for (int rows : ROWS) {
      for (int clients : List.of(1, CLIENTS)) {
        note(
            new Figure(
                name, LATE, rows, clients, Load.measure(clients, RUN, clientFor.apply(rows))));
      }
    }
  }

  private static void warmUp(Duration time, IntFunction<Callable<Load.Client>> clientFor)
      throws Exception {
    for (int rows : ROWS) {
      Load.measure(CLIENTS, time.dividedBy(ROWS.size()), clientFor.apply(rows));
    }
  }

  private void note(Figure figure) {
    figures.add(figure);
    Load load = figure.load();
    System.out.printf(
        "| %s | %d | %d | %d | %,.0f | %.1f | %.1f |%n",
        figure.name(),
        figure.after().toSeconds(),
        figure.rows(),
        figure.clients(),
        load.callsPerSecond(),
        load.medianMillis(),
        load.p99Millis());
  }

  private void printRatios() {
    for (Figure ours : figures) {
      for (Figure peer : figures) {
        if (ours.name().startsWith("db2i-mcp")
            && peer.name().equals(PEER)
            && ours.comparesWith(peer)
            && ours.clients() == CLIENTS) {
          System.out.printf(
              "%s, %d rows, after %d s: %.1f times %s%n",
              ours.name(),
              ours.rows(),
              ours.after().toSeconds(),
              ours.load().callsPerSecond() / peer.load().callsPerSecond(),
              PEER);
        }
      }
    }
  }

  /** The usual number of replies from one run of the query to the next in the same job. */
  private long roundTrips(Load.Client client) throws Exception {
    Map<String, Long> last = new HashMap<>();
    Map<Long, Integer> gaps = new HashMap<>();
    for (int i = 0; i < 200; i++) {
      host.events().clear();
      client.call();
      for (Event.Execute run : host.events().of(Event.Execute.class)) {
        if (run.sql().contains("WIDE")) {
          Long before = last.put(run.job().number(), run.job().roundTrips());
          gaps.merge(before == null ? 0 : run.job().roundTrips() - before, 1, Integer::sum);
        }
      }
    }
    return gaps.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
  }

  /** The best case: a connection and a prepared statement for each client, and no JSON. */
  private Load.Client jdbc(int rows) throws SQLException {
    String port = StandIn.hasPortMapper(host) ? "" : ":" + host.databasePort();
    Connection connection =
        DriverManager.getConnection(
            "jdbc:as400://"
                + host.address()
                + port
                + ";prompt=false;date format=iso;tcp no delay=true;thread used=false;block size=512",
            StandIn.USER,
            StandIn.PASSWORD);
    PreparedStatement statement = connection.prepareStatement(Bench.sql(rows));
    return new Load.Client() {
      @Override
      public void call() throws SQLException {
        int count = 0;
        try (ResultSet results = statement.executeQuery()) {
          for (; results.next(); count++) {
            for (int column = 1; column <= 10; column++) {
              results.getString(column);
            }
          }
        }
        if (count != rows) {
          throw new IllegalStateException(count + " rows");
        }
      }

      @Override
      public void close() throws SQLException {
        connection.close();
      }
    };
  }
}
