package io.db2imcp.bench;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.StandIn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The live heap after each minute of load in which no statement comes twice, so caches fill. */
public final class SoakBenchmark {
  private SoakBenchmark() {}

  /** The one optional argument is the number of minutes, 10 by default. */
  public static void main(String[] arguments) throws Exception {
    Demo.begin();
    int minutes = arguments.length == 0 ? 10 : Integer.parseInt(arguments[0]);
    Bench.createTable();
    AtomicLong calls = new AtomicLong();
    try (HostServer host = StandIn.at("127.0.0.61").withoutEvents().start();
        Server server = Bench.start(host, Map.of())) {
      Load.Client client =
          new Load.Client() {
            @Override
            public void call() throws IOException {
              String sql = Bench.sql(10) + " AND CUSTNO <> -" + calls.incrementAndGet();
              String message = McpClient.callMessage(1, "execute_query", Map.of("sql", sql));
              new HttpCaller(server.url("/mcp"), message, "\"rowCount\":10").call();
            }

            @Override
            public void close() {
              // It holds nothing.
            }
          };
      for (int minute = 1; minute <= minutes; minute++) {
        Load.measure(16, Duration.ofMinutes(1), () -> client);
        System.out.printf(
            "minute %d: %,d calls, %d MB resident, %.1f MB live%n",
            minute,
            calls.get(),
            Bench.residentMegabytes(server.command().process()),
            liveBytes(server) / 1e6);
      }
    }
  }

  /** The histogram's last line is its total, after a full collection. */
  private static long liveBytes(Server server) throws IOException {
    // jt400's statements have finalizers, so the closed ones outlive one collection.
    jcmd(server, "GC.run");
    jcmd(server, "GC.run_finalization");
    String[] words = jcmd(server, "GC.class_histogram").strip().split("\\s+");
    return Long.parseLong(words[words.length - 1]);
  }

  private static String jcmd(Server server, String command) throws IOException {
    return Bench.output(
        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
        String.valueOf(server.command().process().pid()),
        command);
  }
}
