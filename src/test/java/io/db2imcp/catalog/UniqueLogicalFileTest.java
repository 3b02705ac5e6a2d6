package io.db2imcp.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Scratch;
import io.db2imcp.tools.db2i.OwnLibraries;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Many DDS files have no key of their own, and get one from a UNIQUE logical file. */
class UniqueLogicalFileTest {
  private static final String FILES =
      """
      CREATE SCHEMA U~;
      CREATE PHYSICAL FILE U~.CUST (CID CHAR(2), CNO NUMERIC(6, 0), CNAME CHAR(20));
      INSERT INTO U~.CUST VALUES ('CM', 1, 'Ash'), ('CZ', 2, 'Ash'), ('CM', 3, 'Elm');
      CREATE LOGICAL FILE U~.CUSTL1 AS SELECT CNAME, CNO FROM U~.CUST WITH UNIQUE KEY (CNO);
      CREATE LOGICAL FILE U~.CUSTL2 AS SELECT * FROM U~.CUST WHERE CID = 'CM' WITH UNIQUE KEY (CNAME);
      CREATE PHYSICAL FILE U~.SALE (SNO NUMERIC(6, 0), SNAME CHAR(20), SAMT DECIMAL(9, 2));
      INSERT INTO U~.SALE VALUES (1, 'Ash', 10), (3, 'Elm', 5);
      """;

  @Test
  void theDemoEnforcesTheKeyAmongTheRowsThatTheFileSelects() throws SQLException {
    String library = "U" + OwnLibraries.create(FILES);
    String insert = "INSERT INTO " + library + ".CUST VALUES ";

    OwnLibraries.create(insert + "('CZ', 4, 'Ash')");
    for (String refused :
        List.of(
            insert + "('CZ', 1, 'Oak')",
            insert + "('CM', 5, 'Elm')",
            "CREATE LOGICAL FILE %1$s.CUSTL3 AS SELECT * FROM %1$s.CUST WITH UNIQUE KEY (CID)"
                .formatted(library))) {
      assertThatThrownBy(() -> OwnLibraries.create(refused))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("23505"));
    }
  }

  @Test
  void aJoinTrustsTheKeyUnlessTheFileOmitsRows() throws SQLException {
    String library = "U" + OwnLibraries.create(FILES);
    String yaml =
        """
        version: 1
        annotations: { ~.SALE: { relations: [{ table: ~.CUST, join: { %s } }] } }
        dimensions: { customer: { table: ~.CUST, column: CNAME } }
        metrics: { sold: { table: ~.SALE, sql: SUM(SAMT) } }
        """
            .replace("~", library);
    String question = "{metrics: ['sold'], by: ['customer']}";

    try (App app = start(yaml.formatted("SNO: CNO"))) {
      assertThat(app.client(Vocabulary.DB2I).call("query_metrics", question).get("data"))
          .extracting(row -> row.get("customer").asString() + " " + row.get("sold").asInt())
          .containsExactly("Ash 10", "Elm 5");
    }
    try (App app = start(yaml.formatted("SNAME: CNAME"))) {
      assertThat(app.client(Vocabulary.DB2I).error("query_metrics", question))
          .contains("double count");
    }
  }

  private static App start(String yaml) {
    return App.start(Map.of("MCP_CUSTOM_TOOLS", Scratch.file("keys.yaml", yaml).toString()));
  }
}
