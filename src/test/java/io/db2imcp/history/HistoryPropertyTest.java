package io.db2imcp.history;

import static io.db2imcp.history.Site.history;
import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.StandIn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Random changes to rows of every type, through the real driver. What a query showed before and
 * after each change is what the history must show.
 */
class HistoryPropertyTest {
  private static final int ROWS = 3;
  private static final int CHANGES = 60;
  private static final String LATIN = "AZaz09 '%_$#@[]äöüßÅéñ";

  /**
   * @param literal gives a random value as SQL
   */
  private record Kind(String type, Supplier<String> literal) {}

  private final Random random = new Random(20_260_412);

  private final List<Kind> keyKinds =
      List.of(
          new Kind("SMALLINT", () -> "" + (short) random.nextInt()),
          new Kind("INTEGER", () -> "" + random.nextInt()),
          new Kind("BIGINT", () -> "" + random.nextLong()),
          new Kind("DECIMAL(7, 2)", () -> number(7, 2)),
          new Kind("DECIMAL(30, 0)", () -> number(30, 0)),
          new Kind("DECIMAL(63, 20)", () -> number(63, 20)),
          new Kind("NUMERIC(5, 5)", () -> number(5, 5)),
          new Kind("NUMERIC(31, 3)", () -> number(31, 3)),
          new Kind("CHAR(8)", () -> text(LATIN, 8)),
          new Kind("CHAR(70) CCSID 273", () -> text(LATIN, 70)),
          new Kind("CHAR(6) CCSID 65535", () -> text("ABC123", 6)),
          new Kind("CHAR(4) FOR BIT DATA", () -> "X'00" + hex(3) + "'"),
          new Kind("VARCHAR(12) CCSID 1141", () -> text(LATIN + "€", 12)),
          new Kind("VARCHAR(30) CCSID 1208", () -> text(LATIN + "€大", 10)),
          new Kind("GRAPHIC(5) CCSID 1200", () -> text(LATIN + "Ж大", 5)),
          new Kind("VARGRAPHIC(9) CCSID 13488", () -> text(LATIN + "Ж大", 9)),
          new Kind("BINARY(3)", () -> "BX'" + hex(3) + "'"),
          new Kind("VARBINARY(5)", () -> "BX'" + hex(1 + random.nextInt(5)) + "'"),
          new Kind("DATE", () -> "'" + date() + "'"),
          new Kind("TIME", () -> "'" + time() + "'"),
          new Kind("TIMESTAMP(0)", () -> timestamp(0)),
          new Kind("TIMESTAMP", () -> timestamp(6)),
          new Kind("TIMESTAMP(12)", () -> timestamp(9)));

  private final List<Kind> kinds =
      Stream.concat(
              keyKinds.stream(),
              Stream.of(
                  new Kind("REAL", () -> number(6, 3)),
                  new Kind("DOUBLE", () -> number(15, 6)),
                  new Kind("DECFLOAT(16)", () -> number(16, 4)),
                  new Kind("DECFLOAT(34)", () -> number(34, 9)),
                  new Kind("BOOLEAN", () -> "" + random.nextBoolean())))
          .toList();

  private String number(int digits, int scale) {
    BigInteger whole =
        new BigInteger(256, random).mod(BigInteger.TEN.pow(1 + random.nextInt(digits)));
    return new BigDecimal(random.nextBoolean() ? whole : whole.negate(), scale).toPlainString();
  }

  private String text(String alphabet, int most) {
    return random
        .ints(random.nextInt(most + 1), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1).replace("'", "''"))
        .collect(Collectors.joining("", "'", "'"));
  }

  private String hex(int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return HexFormat.of().withUpperCase().formatHex(bytes);
  }

  private LocalDate date() {
    return LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_000));
  }

  private String time() {
    return String.format(
        Locale.ROOT,
        "%02d:%02d:%02d",
        random.nextInt(24),
        random.nextInt(60),
        random.nextInt(2) * 59);
  }

  private String timestamp(int digits) {
    String fraction =
        ("" + (1_000_000_000 + random.nextInt(1_000_000_000))).substring(1, 1 + digits);
    return "'" + date() + " " + time() + (digits == 0 ? "" : "." + fraction) + "'";
  }

  private String columns() {
    return IntStream.range(0, kinds.size())
        .mapToObj(i -> "C" + i + " " + kinds.get(i).type())
        .collect(Collectors.joining(", "));
  }

  private String value(Kind kind) {
    return random.nextInt(6) == 0 ? "NULL" : kind.literal().get();
  }

  @ParameterizedTest
  @ValueSource(strings = {"BOTH", "AFTER"})
  void everyChangeComesBackExactly(String images) throws Exception {
    try (Site site = new Site("HISTANY");
        HostServer host = StandIn.at("127.0.0.93").start();
        App app = Site.throughJt400(host, site.settings("MCP_RESULT_BUDGET", "1000000"))) {
      site.run(
          "CREATE TABLE T (%s, ID INT NOT NULL PRIMARY KEY) JOURNAL %s"
              .formatted(columns(), images));
      Map<Integer, ObjectNode> rows = new HashMap<>();
      Map<Integer, List<JsonNode>> expected = new HashMap<>();
      for (int i = 0; i < CHANGES; i++) {
        int id = random.nextInt(ROWS);
        ObjectNode before = rows.get(id);
        site.run(randomChange(id, before != null));
        ObjectNode after = (ObjectNode) rows(app, "WHERE ID = " + id).get(0);
        rows.put(id, after);
        expected.computeIfAbsent(id, first -> new ArrayList<>()).add(0, change(before, after));
      }

      for (int id = 0; id < ROWS; id++) {
        assertThat(history(app.client(), "{table: 'T', key: {ID: " + id + "}}").get("data"))
            .map(change -> (JsonNode) ((ObjectNode) change).retain("action", "before", "after"))
            .containsExactlyElementsOf(expected.get(id));
      }
    }
  }

  /** On this connection a BOOLEAN arrives as 1 or 0. */
  private JsonNode rows(App app, String tail) {
    String flag = "C" + (kinds.size() - 1);
    JsonNode rows = app.client().rows("SELECT * FROM T " + tail);
    rows.valueStream()
        .filter(row -> row.get(flag).isNumber())
        .forEach(row -> ((ObjectNode) row).put(flag, row.get(flag).asInt() == 1));
    return rows;
  }

  private String randomChange(int id, boolean exists) {
    if (!exists) {
      return "INSERT INTO T VALUES (%s, %d)"
          .formatted(kinds.stream().map(this::value).collect(Collectors.joining(", ")), id);
    }
    if (random.nextInt(5) == 0) {
      return "DELETE FROM T WHERE ID = " + id;
    }
    return IntStream.range(0, kinds.size())
        .filter(i -> random.nextInt(3) == 0)
        .mapToObj(i -> ", C" + i + " = " + value(kinds.get(i)))
        .collect(Collectors.joining("", "UPDATE T SET ID = ID", " WHERE ID = " + id));
  }

  private static JsonNode change(ObjectNode before, ObjectNode after) {
    ObjectNode change = (ObjectNode) json("{}");
    if (before == null || after == null) {
      change.put("action", before == null ? "insert" : "delete");
      return before == null ? change.set("after", after) : change.set("before", before);
    }
    List<String> changed =
        before.propertyNames().stream()
            .filter(name -> !before.get(name).equals(after.get(name)))
            .toList();
    change.put("action", "update").set("before", before.deepCopy().retain(changed));
    return change.set("after", after.deepCopy().retain(changed));
  }

  /** The host picks the images by the bytes of the key, and a deleted row has nothing else. */
  @Test
  void aDeletedRowIsFoundByAKeyOfEveryType() throws Exception {
    try (Site site = new Site("HISTANY");
        HostServer host = StandIn.at("127.0.0.93").start();
        App app = Site.throughJt400(host, site.settings())) {
      site.run("CREATE TABLE T (%s, ID INT NOT NULL)".formatted(columns()));
      for (int id = 0; id < ROWS; id++) {
        site.run(
            "INSERT INTO T VALUES (%s, %d)"
                .formatted(
                    kinds.stream()
                        .map(kind -> kind.literal().get())
                        .collect(Collectors.joining(", ")),
                    id));
      }
      JsonNode rows = rows(app, "ORDER BY ID");
      site.run("DELETE FROM T WHERE ID >= 0");

      for (int i = 0; i < keyKinds.size(); i++) {
        String column = "C" + i;
        JsonNode value = rows.get(i % ROWS).get(column);
        JsonNode result = history(app.client(), Map.of("table", "T", "key", Map.of(column, value)));

        assertThat(result.get("data").findValues("before"))
            .as("%s = %s", keyKinds.get(i).type(), value)
            .containsExactlyInAnyOrderElementsOf(
                rows.valueStream().filter(row -> row.get(column).equals(value)).toList());
      }
    }
  }
}
