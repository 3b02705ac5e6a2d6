package io.db2imcp.semantics;

import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A library of random rows in the forms of old files, and the same rows in plain Java. Its names,
 * scales and formats are unlike those of the demo's libraries.
 */
final class RandomShops {
  /**
   * A row of any of the three files, with its dimensions already decoded.
   *
   * @param size of its shop; null if the shop is unknown
   */
  record Fact(
      String file,
      LocalDate date,
      Map<String, String> dimensions,
      BigDecimal amount,
      int quantity,
      BigDecimal size) {}

  private static final String YAML =
      """
      version: 1
      calendar: { fiscal_year_starts: 4 }
      annotations:
        R~.SHOP:
          decimals: { FLOOR: 1 }
          lookups: { AREA: { table: R~.LISTS, key: CODE, label: TXT, where: "LIST = 'AR'" } }
        R~.TILL:
          formats: { SOLD: ddmmyyyy }
          decimals: { AMT: 3 }
          codes: { KIND: { C: cash, K: card, KK: card } }
          filters: [{ sql: "DEL <> 'D'", columns: [DEL] }]
          relations: [{ table: R~.SHOP, join: { SHOP: ID } }]
        R~.SHELF:
          formats: { COUNTED: iso }
          relations: [{ table: R~.SHOP, join: { SHOP: ID } }]
        CREDITS:
          formats: { WHEN_BACK: yyyyddd }
          relations: [{ table: R~.SHOP, join: { SHOP: ID }, cardinality: many-to-one }]
      views:
        CREDITS: |
          WITH BOOKED AS (SELECT * FROM R~.BACK WHERE CENTS <> 0) -- in cents
          SELECT SHOP, BACK AS WHEN_BACK, CENTS * 0.01 AS AMT FROM BOOKED
      dimensions:
        day: { columns: { R~.TILL: SOLD, R~.SHELF: COUNTED, CREDITS: WHEN_BACK } }
        shop: { table: R~.SHOP, column: ID }
        area: { table: R~.SHOP, column: AREA }
        large: { table: R~.SHOP, sql: "CASE WHEN FLOOR >= 50.5 THEN 'yes' ELSE 'no' END" }
        kind: { table: R~.TILL, column: KIND }
      metrics:
        takings: { table: R~.TILL, sql: SUM(AMT) }
        receipts: { table: R~.TILL, sql: COUNT(*) }
        basket: { table: R~.TILL, sql: AVG(QTY) }
        price: { table: R~.TILL, sql: SUM(AMT) / SUM(QTY) }
        footfall: { table: R~.TILL, sql: SUM(QTY * SHOP.FLOOR) }
        shops: { table: R~.TILL, sql: COUNT(DISTINCT SHOP.ID) }
        tendered: { table: R~.TILL, sql: SUM(AMT), only_by: [kind] }
        held: { table: R~.SHELF, sql: SUM(QTY), balance: day }
        refunds: { table: CREDITS, sql: SUM(AMT) }
        net: { formula: "takings - COALESCE(refunds, 0)" }
        net_each: { formula: net / receipts }
        cover: { formula: held / takings }
      """;

  private static final Map<String, String> AREAS = Map.of("N", "North", "S2", "South", "X", "X");

  final List<Fact> facts = new ArrayList<>();
  final Path yaml;
  private final Random random;
  private final Map<String, Fact> shops = new HashMap<>();
  private final StringBuilder script =
      new StringBuilder(
          """
      CREATE SCHEMA R~;
      CREATE TABLE R~.LISTS (LIST CHAR(2), CODE CHAR(8), TXT CHAR(20));
      INSERT INTO R~.LISTS VALUES ('AR', '       N', 'North'), ('AR', '      S2', 'South'), ('AR', '      S2', 'South'), ('ZZ', '       N', 'No'), ('ZZ', '       X', 'Other');
      CREATE PHYSICAL FILE R~.SHOP (ID CHAR(6), AREA CHAR(2), FLOOR DECIMAL(7, 0)) WITH UNIQUE KEY (ID);
      CREATE TABLE R~.TILL (SHOP CHAR(4), SOLD NUMERIC(8, 0), AMT DECIMAL(15, 0), QTY INTEGER, KIND CHAR(3), DEL CHAR(1));
      CREATE TABLE R~.SHELF (SHOP CHAR(6), COUNTED CHAR(10), QTY SMALLINT);
      CREATE TABLE R~.BACK (SHOP VARCHAR(9), BACK INTEGER, CENTS BIGINT);
      """);

  RandomShops(long seed, int rows) throws SQLException {
    random = new Random(seed);
    for (int id = 1; id <= 6; id++) {
      String area = List.of("N", "S2", "X").get(id % 3);
      BigDecimal size = BigDecimal.valueOf(300 + 70L * id, 1);
      script.append(
          "INSERT INTO R~.SHOP VALUES ('%6s', '%s', %s);\n"
              .formatted(id * 7, area, size.unscaledValue()));
      shops.put(
          "" + id * 7,
          new Fact(
              "",
              null,
              Map.of(
                  "shop",
                  "" + id * 7,
                  "area",
                  AREAS.get(area),
                  "large",
                  size.doubleValue() >= 50.5 ? "yes" : "no"),
              null,
              0,
              size));
    }
    insert("TILL", rows, this::sale);
    insert("SHELF", rows / 3, this::count);
    insert("BACK", rows / 5, this::refund);
    yaml = Scratch.file("shops.yaml", YAML.replace("~", OwnLibraries.create(script.toString())));
  }

  private void insert(String table, int rows, Function<String, String> row) {
    // One shop in seven is unknown.
    script.append(
        IntStream.range(0, rows)
            .mapToObj(i -> row.apply("" + 7 * (1 + random.nextInt(7))))
            .collect(Collectors.joining(", ", "INSERT INTO R~." + table + " VALUES ", ";\n")));
  }

  private String sale(String shop) {
    LocalDate date = date(1);
    BigDecimal amount = BigDecimal.valueOf(random.nextInt(900_000) - 100_000, 3);
    int quantity = random.nextInt(6);
    String kind = List.of("C", "  C", "K", " KK", "  V").get(random.nextInt(5));
    boolean deleted = random.nextInt(10) == 0;
    if (!deleted) {
      add(
          "till",
          shop,
          date,
          amount,
          quantity,
          Map.of("C", "cash", "K", "card", "KK", "card", "V", "V").get(kind.strip()));
    }
    return "('%s', %s, %s, %s, '%s', '%s')"
        .formatted(
            shop,
            stored(date, "ddMMuuuu", "0"),
            amount.unscaledValue(),
            quantity,
            kind,
            deleted ? "D" : "");
  }

  private String count(String shop) {
    LocalDate date = date(20);
    int quantity = random.nextInt(500);
    add("shelf", shop, date, null, quantity, null);
    return "('%s', '%s', %s)"
        .formatted(
            random.nextBoolean() ? shop : "%6s".formatted(shop),
            stored(date, "uuuu-MM-dd", ""),
            quantity);
  }

  private String refund(String shop) {
    LocalDate date = date(1);
    BigDecimal amount = BigDecimal.valueOf(1 + random.nextInt(9000), 2);
    add("back", shop, date, amount, 0, null);
    return "('%s', %s, %s)".formatted(shop, stored(date, "uuuuDDD", "0"), amount.unscaledValue());
  }

  /** The years hold a week 53 and a 29 February, and a few rows have no date. */
  private LocalDate date(int step) {
    if (random.nextInt(25) == 0) {
      return null;
    }
    LocalDate edge =
        List.of(LocalDate.of(2020, 2, 27), LocalDate.of(2020, 12, 28), LocalDate.of(2021, 2, 26))
            .get(random.nextInt(3));
    return step == 1 && random.nextInt(4) == 0
        ? edge.plusDays(random.nextInt(8))
        : LocalDate.of(2019, 10, 1).plusDays((long) step * random.nextInt(900 / step));
  }

  private static String stored(LocalDate date, String pattern, String none) {
    return date == null ? none : date.format(DateTimeFormatter.ofPattern(pattern));
  }

  private void add(
      String file, String shop, LocalDate date, BigDecimal amount, int quantity, String kind) {
    Fact known = shops.get(shop);
    Map<String, String> dimensions = new HashMap<>(known == null ? Map.of() : known.dimensions());
    dimensions.put("kind", kind);
    facts.add(
        new Fact(file, date, dimensions, amount, quantity, known == null ? null : known.size()));
  }
}
