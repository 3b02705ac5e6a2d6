package io.db2imcp.bench;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.StandIn;
import io.db2imcp.testing.TestSystem;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/** What the benchmarks share: a table of 10 columns on a stand-in host, and the shipped server. */
final class Bench {
  private Bench() {}

  static void createTable() throws SQLException {
    TestSystem.demo(Map.of())
        .execute(
            "DROP SCHEMA IF EXISTS BENCH",
            "CREATE SCHEMA BENCH",
            """
            CREATE TABLE BENCH.WIDE (ID INTEGER NOT NULL PRIMARY KEY, CUSTNO INTEGER, NAME VARCHAR(60),
              CITY VARCHAR(40), COUNTRY CHAR(2), STATUS CHAR(1), ORDER_DATE DATE, TOTAL DECIMAL(11, 2),
              CREDIT DECIMAL(11, 2), MAIL VARCHAR(80))""",
            """
            INSERT INTO BENCH.WIDE SELECT ORDERNO, C.CUSTNO, NAME, CITY, COUNTRY, STATUS, ORDER_DATE,
              TOTAL, CREDIT_LIMIT, EMAIL FROM SALES.ORDERS O JOIN SALES.CUSTOMERS C ON O.CUSTNO = C.CUSTNO""");
  }

  static String sql(int rows) {
    return "SELECT ID, CUSTNO, NAME, CITY, COUNTRY, STATUS, ORDER_DATE, TOTAL, CREDIT, MAIL"
        + " FROM BENCH.WIDE WHERE ID <= "
        + rows;
  }

  static HttpCaller query(String url, int rows, String... headers) {
    String message =
        McpClient.callMessage(
            1, "execute_query", Map.of("sql", sql(rows), "limit", Math.max(rows, 1000)));
    return new HttpCaller(url, message, "\"rowCount\":" + rows, headers);
  }

  /**
   * With the script's own JVM options, then any in JAVA_OPTS, and with the guard, parse check, rate
   * limit and audit log on.
   */
  static Server start(HostServer host, Map<String, String> more) {
    Map<String, String> settings = StandIn.settings(host);
    settings.put(
        "JAVA_OPTS",
        "-Djava.io.tmpdir="
            + Scratch.folder()
            + " "
            + System.getenv().getOrDefault("JAVA_OPTS", ""));
    settings.put("RATE_LIMIT_MAX_REQUESTS", "1000000000");
    settings.putAll(more);
    return Server.start(settings);
  }

  static long residentMegabytes(Process process) throws IOException {
    return Long.parseLong(output("ps", "-o", "rss=", "-p", String.valueOf(process.pid())).strip())
        / 1024;
  }

  static String output(String... command) throws IOException {
    return new String(new ProcessBuilder(command).start().getInputStream().readAllBytes());
  }
}
