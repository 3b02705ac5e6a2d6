package io.db2imcp.tools.ibmi;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.DriverDataSource;
import io.db2imcp.testing.SideBySide;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** execute_sql through the real jt400 driver, whose access property is the second lock. */
@SideBySide
class HostWritesIT {
  private static App start(HostServer host, String access) {
    String url =
        "jdbc:as400://%s;prompt=false;portNumber=%d;user=WRITER;password=Secret-1;access=%s"
            .formatted(host.address(), host.databasePort(), access);
    return App.start(
        IbmApp.settings("IBMI_EXECUTE_SQL_READONLY=false"),
        Map.of("host", new DriverDataSource(url)));
  }

  @Test
  void aWriteRunsOnlyOnADataSourceThatPermitsIt() throws Exception {
    String table = IbmApp.library("CREATE TABLE ~.T (ID INTEGER)") + ".T";
    String insert = "INSERT INTO " + table + " VALUES (1), (2)";
    try (HostServer host =
        HostServer.builder(Demo.url())
            .address("127.0.0.47")
            .user("WRITER", "Secret-1")
            .freePorts()
            .start()) {
      for (String access : List.of("read only", "read call")) {
        try (App app = start(host, access)) {
          assertThat(IbmApp.refusal(app, insert)).contains("does not permit writes");
          assertThat(IbmApp.execute(app, "SELECT * FROM " + table).get("data")).isEmpty();
        }
      }
      try (App app = start(host, "all")) {
        assertThat(IbmApp.execute(app, insert).get("affectedRows").asInt()).isEqualTo(2);
        assertThat(IbmApp.execute(app, "SELECT * FROM " + table).get("data"))
            .isEqualTo(json("[{ID: 1}, {ID: 2}]"));
        assertThat(IbmApp.execute(app, "DROP TABLE " + table).get("success").asBoolean()).isTrue();
      }
    }
  }

  @Test
  void aRefusedSignOnHasItsOwnCode() throws Exception {
    try (HostServer host =
            HostServer.builder(Demo.url())
                .address("127.0.0.47")
                .user("WRITER", "Another-1")
                .freePorts()
                .start();
        App app = start(host, "all")) {
      assertThat(IbmApp.execute(app, "VALUES 1").at("/error/code").asString()).isEqualTo("-32009");
    }
  }
}
