package io.db2imcp.bench;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import io.db2imcp.testing.WideTables;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How the time of a call grows with ten times the rows, the tables, the YAML tools or the joins.
 */
public final class GrowthBenchmark {
  private static final Duration TIME = Duration.ofSeconds(4);

  private GrowthBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    Demo.begin();
    Bench.createTable();
    library(2_000);
    library(20_000);
    try (HostServer host = StandIn.at("127.0.0.62").withoutEvents().start();
        Server few = Bench.start(host, tools(100));
        Server many = Bench.start(host, tools(1_000))) {
      String url = few.url("/mcp");
      System.out.println(
          "| Call | Smaller, ms | Ten times larger, ms | Ratio |\n|---|---|---|---|");
      compare("A query of 1,000 or 10,000 rows", Bench.query(url, 1_000), Bench.query(url, 10_000));
      compare(
          "`list_tables` with a filter, among 2,000 or 20,000",
          listTables(url, 2_000),
          listTables(url, 20_000));
      compare("`tools/list` with 100 or 1,000 YAML tools", listTools(few), listTools(many));
      compare("Calling one of those tools", callTool(few), callTool(many));
      compare("The guard's check of 90 or 900 joins with USING", joins(url, 90), joins(url, 900));
    } finally {
      TestSystem.demo(Map.of()).execute("DROP SCHEMA GROW2000", "DROP SCHEMA GROW20000");
    }
  }

  private static void compare(String name, HttpCaller small, HttpCaller large) throws Exception {
    Load.measure(1, TIME, () -> small);
    Load.measure(1, TIME, () -> large);
    double before = Load.measure(1, TIME, () -> small).medianMillis();
    double after = Load.measure(1, TIME, () -> large).medianMillis();
    System.out.printf("| %s | %.1f | %.1f | %.1f |%n", name, before, after, after / before);
  }

  private static void library(int tables) throws Exception {
    TestSystem demo = TestSystem.demo(Map.of());
    demo.execute("DROP SCHEMA IF EXISTS GROW" + tables, "CREATE SCHEMA GROW" + tables);
    demo.execute(
        IntStream.range(0, tables)
            .mapToObj(i -> "CREATE TABLE GROW%d.T%05d (ID INTEGER)".formatted(tables, i))
            .toArray(String[]::new));
  }

  private static Map<String, String> tools(int count) {
    String yaml =
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    "- {name: tool_%d, title: T, description: D, sql: '%s'}\n"
                        .formatted(i, Bench.sql(i + 1)))
            .collect(Collectors.joining("", "version: 1\ntools:\n", ""));
    return Map.of("MCP_CUSTOM_TOOLS", Scratch.file("tools.yaml", yaml).toString());
  }

  private static HttpCaller listTables(String url, int tables) {
    Map<String, String> arguments = Map.of("schema", "GROW" + tables, "filter", "T001*");
    return new HttpCaller(url, McpClient.callMessage(1, "list_tables", arguments), "\"count\":100");
  }

  /** The unknown column ends the check before Db2 is asked about the statement. */
  private static HttpCaller joins(String url, int count) {
    String sql =
        "SELECT NOSUCH FROM BENCH.WIDE "
            + WideTables.each(count, "JOIN BENCH.WIDE A%d USING (ID)", " ");
    return new HttpCaller(
        url, McpClient.callMessage(1, "validate_query", Map.of("sql", sql)), "missingColumns");
  }

  private static HttpCaller listTools(Server server) {
    return new HttpCaller(server.url("/mcp"), McpClient.message(1, "tools/list", "{}"), "tool_99");
  }

  private static HttpCaller callTool(Server server) {
    return new HttpCaller(
        server.url("/mcp"), McpClient.callMessage(1, "tool_0", "{}"), "\"rowCount\":1");
  }
}
