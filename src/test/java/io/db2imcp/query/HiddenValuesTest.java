package io.db2imcp.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import javax.sql.DataSource;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;

/** Two databases that differ only in their hidden values must give the same replies. */
class HiddenValuesTest {
  /** Hides PIN wholly and all of CARD but its end. Nulls and lengths, which show, are the same. */
  private static final String MASKS = "L.P: {PIN: redact, CARD: last4}";

  private static final String OBJECTS =
      """
      CREATE SCHEMA L;
      CREATE TABLE L.P (ID INTEGER, TOWN VARCHAR(9), PIN VARCHAR(9), CARD VARCHAR(9));
      INSERT INTO L.P VALUES %s;
      CREATE VIEW L.V (ID, PIN, TOWN, CARD) AS SELECT ID, TOWN, PIN, CARD FROM L.P;
      CREATE VIEW L.VV AS SELECT * FROM L.V;
      CREATE VIEW L.W AS SELECT ID, TOWN, UPPER(PIN) AS PIN, CARD FROM L.P;
      CREATE ALIAS L.A FOR L.P;
      CREATE LOGICAL FILE L.F AS SELECT * FROM L.P WITH KEY (ID)""";

  private record World(App masked, App clear) {
    static World holding(String rows) throws SQLException {
      String url = Demo.urlOf(Scratch.folder());
      new TestSystem(url, Map.of()).execute(OBJECTS.formatted(rows).split(";"));
      Map<String, DataSource> system = Map.of("demo", new DriverDataSource(url));
      return new World(
          App.start(Masks.settings(MASKS, "DB2I_SCHEMA", "L"), system),
          App.start(Map.of("DB2I_SCHEMA", "L"), system));
    }

    void close() {
      masked.close();
      clear.close();
    }
  }

  private static World one;
  private static World other;

  @BeforeContainer
  static void start() throws SQLException {
    one = World.holding("(1, 'a', '1', '10001'), (2, 'b', '1', '10001'), (3, 'a', 'zz', '90002')");
    other = World.holding("(1, 'a', 'x', 'z0001'), (2, 'b', 'a', 'a0001'), (3, 'a', '7', '00002')");
  }

  @AfterContainer
  static void stop() {
    one.close();
    other.close();
  }

  @Property(seed = "4", tries = 300)
  void noReplyDiffers(@ForAll Random random) {
    String sql = query(random, 2);
    String reply = reply(one.masked(), sql);

    assertThat(reply(other.masked(), sql)).as(sql).isEqualTo(reply);
    // Only a query that tells the databases apart without masks could have failed that.
    boolean telling = !reply(one.clear(), sql).equals(reply(other.clear(), sql));
    String outcome = reply.contains("Column masking rejected") ? "refused" : "answered";
    Statistics.collect(telling ? outcome : "harmless");
    Statistics.coverage(
        seen -> {
          seen.check("answered").percentage(share -> share > 10);
          seen.check("refused").percentage(share -> share > 10);
        });
  }

  private static String reply(App app, String sql) {
    return app.client().reply("execute_query", Map.of("sql", sql)).toString();
  }

  /** Every query has the four column names, though not always for the columns that had them. */
  private static String query(Random random, int depth) {
    String list =
        pick(random, "*", "T.*", "ID, @ AS TOWN, @ AS PIN, @ AS CARD", "ID, TOWN, # AS PIN, CARD");
    String tail =
        pick(
            random,
            "",
            "",
            "",
            "",
            " WHERE # > '5'",
            " ORDER BY @, ID",
            " ORDER BY 3, 1",
            " WHERE @ IN (SELECT @ FROM P)",
            " WHERE EXISTS (SELECT * FROM V U WHERE U.@ = T.@)");
    String from =
        depth == 0
            ? "P T"
            : pick(
                random,
                "P T",
                "A T",
                "V T",
                "VV T",
                "F T",
                "W T",
                "(~) T",
                "(~) T (ID, CARD, TOWN, PIN)");
    String select = "SELECT " + list + " FROM " + from + tail;
    String form =
        depth == 0
            ? select
            : pick(
                random,
                select,
                select,
                select,
                select,
                "WITH C AS (~) SELECT " + list + " FROM C T",
                "(~) UNION (~)",
                "SELECT MIN(ID) ID, MAX(@) TOWN, 'p' PIN, 'c' CARD FROM (~) T GROUP BY @",
                "SELECT RANK() OVER (ORDER BY @) ID, TOWN, PIN, CARD FROM (~) T",
                "SELECT DISTINCT * FROM (~) T",
                "SELECT T.* FROM (~) T JOIN P U ON U.@ = T.@");
    StringBuilder sql = new StringBuilder();
    for (char c : form.toCharArray()) {
      sql.append(
          switch (c) {
            case '@' -> column(random);
            case '#' ->
                pick(random, "%s", "LEFT(%s, 1)", "CHAR(INT(%s))", "(SELECT MAX(%s) FROM P)")
                    .formatted(column(random));
            case '~' -> query(random, depth - 1);
            default -> String.valueOf(c);
          });
    }
    return sql.toString();
  }

  private static String column(Random random) {
    return pick(random, "TOWN", "TOWN", "PIN", "CARD");
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
