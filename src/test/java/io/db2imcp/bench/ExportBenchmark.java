package io.db2imcp.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.export.Format;
import io.db2imcp.export.RowFile;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ValueKind;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.Server;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.JsonNode;

/**
 * Times {@code export_query} on the shipped server, beside a bare JDBC loop into the same writer.
 * Both read the demo in their own JVM, so no network hides the server's overhead. See
 * docs/performance.md for the command.
 */
public final class ExportBenchmark {
  private static final String SQL =
      "SELECT C.CUSTNO, C.NAME, C.CITY, C.COUNTRY, C.CREDIT_LIMIT, C.TAX_ID, C.DELFLG, O.ORDERNO,"
          + " O.CUSTNO AS BUYER, O.ORDER_DATE, O.STATUS, O.TOTAL FROM SALES.CUSTOMERS C, SALES.ORDERS O";
  private static final List<ValueKind> KINDS =
      Stream.of(
              "INT STRING STRING STRING DECIMAL STRING STRING INT INT DATE STRING DECIMAL"
                  .split(" "))
          .map(ValueKind::valueOf)
          .toList();
  private static final int ROUNDS = 3;

  private record Timing(double seconds, double cpuSeconds, long bytes) {}

  private ExportBenchmark() {}

  /** The arguments are the number of rows, 1,000,000 by default, and one format, such as CSV. */
  public static void main(String[] arguments) throws Exception {
    int rows = arguments.length == 0 ? 1_000_000 : Integer.parseInt(arguments[0]);
    Path folder = Scratch.folder();
    Map<String, String> settings =
        Map.of(
            "JAVA_OPTS",
            "-Xmx256m -Djava.io.tmpdir=%s %s"
                .formatted(folder, System.getenv().getOrDefault("JAVA_OPTS", "")),
            "EXPORT_MAX_ROWS",
            String.valueOf(rows),
            "EXPORT_MAX_BYTES",
            String.valueOf(500 << 20),
            "EXPORT_DIR_MAX_BYTES",
            String.valueOf(10L << 30),
            "EXPORT_TIMEOUT",
            "0",
            "RATE_LIMIT_ENABLED",
            "false");
    try (Server server = Server.start(settings);
        Connection connection = DriverManager.getConnection(Demo.urlOf(folder.resolve("demo")))) {
      System.out.printf(
          "%,d rows of 12 columns; the median of %d rounds after a warm-up%n", rows, ROUNDS);
      for (Format format :
          arguments.length > 1 ? List.of(Format.valueOf(arguments[1])) : List.of(Format.values())) {
        compare(format, rows, server, connection, folder.resolve("bare"));
      }
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private static void compare(
      Format format, int rows, Server server, Connection connection, Path file) throws Exception {
    List<Timing> bare = new ArrayList<>();
    List<Timing> served = new ArrayList<>();
    List<Long> otherCalls = new CopyOnWriteArrayList<>();
    for (int round = 0; round <= ROUNDS; round++) {
      if (round == 1) {
        Stream.of(bare, served, otherCalls).forEach(List::clear);
      }
      bare.add(time(ProcessHandle.current(), () -> bareLoop(format, rows, connection, file)));
      ScheduledExecutorService others = Executors.newSingleThreadScheduledExecutor();
      Future<?> calling =
          others.scheduleWithFixedDelay(
              () -> otherCalls.add(otherCall(server)), 0, 250, TimeUnit.MILLISECONDS);
      try {
        served.add(time(server.command().process().toHandle(), () -> export(format, rows, server)));
        if (calling.isDone()) {
          calling.get(); // Throws what ended the other calls.
        }
      } finally {
        others.shutdown();
      }
    }
    Timing loop = median(bare);
    Timing tool = median(served);
    System.out.printf(
        "%-4s bare %.2f s (CPU %.2f), server %.2f s (CPU %.2f), ratio %.2f, %.1f MB;"
            + " %d other calls answered, the slowest in %d ms%n",
        format,
        loop.seconds(),
        loop.cpuSeconds(),
        tool.seconds(),
        tool.cpuSeconds(),
        tool.seconds() / loop.seconds(),
        tool.bytes() / 1e6,
        otherCalls.size(),
        Collections.max(otherCalls));
  }

  private static long otherCall(Server server) {
    long start = System.nanoTime();
    server.client().rows("SELECT STATUS FROM SALES.ORDERS FETCH FIRST 1 ROW ONLY");
    return (System.nanoTime() - start) / 1_000_000;
  }

  private static long export(Format format, int rows, Server server) {
    JsonNode result = server.client().call("export_query", Map.of("sql", SQL, "format", format));
    assertThat(result.path("rowCount").asInt(0)).as("%s", result).isEqualTo(rows);
    return result.get("bytes").asLong();
  }

  private static long bareLoop(Format format, int rows, Connection connection, Path path)
      throws IOException, SQLException {
    try (PreparedStatement statement =
            connection.prepareStatement(SQL + " FETCH FIRST " + rows + " ROWS ONLY");
        ResultSet results = statement.executeQuery();
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(path), 1 << 16)) {
      ResultSetMetaData meta = results.getMetaData();
      List<ResultColumn> columns = new ArrayList<>();
      for (int i = 1; i <= KINDS.size(); i++) {
        columns.add(
            new ResultColumn(
                meta.getColumnName(i),
                KINDS.get(i - 1),
                meta.getColumnType(i),
                meta.getColumnTypeName(i),
                meta.getScale(i)));
      }
      RowFile file = format.open(columns, out, System.out::println);
      while (results.next()) {
        Object[] values = new Object[KINDS.size()];
        for (int i = 0; i < values.length; i++) {
          values[i] =
              switch (KINDS.get(i)) {
                case INT -> results.getLong(i + 1);
                case DECIMAL -> results.getBigDecimal(i + 1);
                default -> results.getString(i + 1);
              };
        }
        file.add(Arrays.asList(values));
      }
      file.finish();
    }
    return Files.size(path);
  }

  private static Timing time(ProcessHandle process, Callable<Long> work) throws Exception {
    Duration cpuBefore = process.info().totalCpuDuration().orElseThrow();
    long start = System.nanoTime();
    long bytes = work.call();
    return new Timing(
        (System.nanoTime() - start) / 1e9,
        process.info().totalCpuDuration().orElseThrow().minus(cpuBefore).toMillis() / 1e3,
        bytes);
  }

  private static Timing median(List<Timing> timings) {
    return timings.stream()
        .sorted(Comparator.comparingDouble(Timing::seconds))
        .toList()
        .get(timings.size() / 2);
  }
}
