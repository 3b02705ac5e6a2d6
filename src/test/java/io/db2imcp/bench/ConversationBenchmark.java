package io.db2imcp.bench;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Command;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.StandIn;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Round trips to the host in one conversation of an agent: ten different calls, ten seconds apart,
 * with 20 ms for a round trip. The server is new, so the first call signs on and no cache is warm.
 */
public final class ConversationBenchmark {
  private static final Duration PAUSE = Duration.ofSeconds(10);
  private static final Duration ROUND_TRIP = Duration.ofMillis(20);

  private record Call(String tool, String arguments) {
    static Call query(String sql) {
      return new Call("execute_query", "{sql: \"" + sql + "\"}");
    }
  }

  private static final List<Call> CALLS =
      List.of(
          new Call("list_schemas", "{}"),
          new Call("list_tables", "{schema: 'SALES'}"),
          new Call("describe_table", "{schema: 'SALES', table: 'ORDERS'}"),
          Call.query("SELECT STATUS, COUNT(*) AS N FROM SALES.ORDERS GROUP BY STATUS"),
          new Call("describe_table", "{schema: 'SALES', table: 'CUSTOMERS'}"),
          Call.query(
              "SELECT C.COUNTRY, SUM(O.TOTAL) AS SOLD FROM SALES.ORDERS O JOIN SALES.CUSTOMERS C ON C.CUSTNO = O.CUSTNO GROUP BY C.COUNTRY"),
          Call.query(
              "SELECT ORDERNO, TOTAL FROM SALES.ORDERS ORDER BY TOTAL DESC FETCH FIRST 5 ROWS ONLY"),
          new Call("search_columns", "{schema: 'SALES', filter: 'PRICE'}"),
          Call.query("SELECT LINENO, QTY FROM SALES.ORDER_LINES WHERE ORDERNO = 7"),
          Call.query("SELECT NAME, CITY FROM SALES.CUSTOMERS WHERE COUNTRY = 'SE'"));

  /** The round trips that a call waited for, those in the pause after it, and its time. */
  private record Cost(long awaited, long inPause, long millis) {
    Cost plus(Cost other) {
      return new Cost(awaited + other.awaited, inPause + other.inPause, millis + other.millis);
    }
  }

  private ConversationBenchmark() {}

  /** Each argument is the {@code bin/db2i-mcp} of a further build, to compare with this one. */
  public static void main(String[] arguments) throws Exception {
    Demo.begin();
    report(Command.SCRIPT);
    for (String script : arguments) {
      report(Path.of(script).toAbsolutePath());
    }
  }

  private static void report(Path script) throws Exception {
    try (HostServer host = StandIn.at("127.0.0.115").delay(ROUND_TRIP).start();
        Server server = Server.start(script, StandIn.settings(host))) {
      System.out.printf(
          "%s%n| Call | Round trips awaited | In the pause | ms |%n|---|--:|--:|--:|%n", script);
      Cost all = new Cost(0, 0, 0);
      for (Call call : CALLS) {
        Cost cost = measure(call, server, host);
        print(call.tool(), cost);
        all = all.plus(cost);
      }
      print("All", all);
    }
  }

  private static Cost measure(Call call, Server server, HostServer host)
      throws InterruptedException {
    long before = host.events().roundTrips();
    long start = System.nanoTime();
    JsonNode result = server.client().call(call.tool(), call.arguments());
    long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
    long answered = host.events().roundTrips();
    if (result.path("data").isEmpty()) {
      throw new IllegalStateException("A wrong answer: " + result);
    }
    Thread.sleep(PAUSE.toMillis());
    return new Cost(answered - before, host.events().roundTrips() - answered, millis);
  }

  private static void print(String name, Cost cost) {
    System.out.printf(
        "| %s | %d | %d | %d |%n", name, cost.awaited(), cost.inPause(), cost.millis());
  }
}
