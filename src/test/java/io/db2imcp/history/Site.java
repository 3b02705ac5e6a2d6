package io.db2imcp.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.as400.access.AS400JDBCDataSource;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.StandIn;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A library of a test's own in the demo, changed as a site's programs would change it. */
final class Site implements AutoCloseable {
  private final String library;
  final Connection connection;

  Site(String library) throws SQLException {
    this.library = library;
    connection = DriverManager.getConnection(Demo.url());
    run("DROP SCHEMA IF EXISTS " + library, "CREATE SCHEMA " + library, "SET SCHEMA " + library);
  }

  void run(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** With the toolset on, and this library as the default. */
  Map<String, String> settings(String... namesAndValues) {
    Map<String, String> settings = new HashMap<>();
    settings.put("DB2I_TOOLSETS", "history");
    settings.put("QUERY_JOURNAL_RATE", "100000");
    settings.put("DB2I_SCHEMA", library);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return settings;
  }

  static App throughJt400(HostServer host, Map<String, String> settings) {
    AS400JDBCDataSource jt400 = StandIn.dataSource(host);
    jt400.setTranslateBinary(true);
    jt400.setDateFormat("iso");
    jt400.setTimeFormat("jis");
    return App.start(settings, Map.of("prod", jt400));
  }

  static JsonNode history(McpClient client, Object arguments) {
    JsonNode result = client.call("row_history", arguments);
    assertThat(result.get("success").asBoolean()).as("success in %s", result).isTrue();
    return result;
  }

  /** Each change as its action and its values, newest first, such as {@code update {A:1} {A:2}}. */
  static List<String> changes(JsonNode result) {
    return result
        .get("data")
        .valueStream()
        .map(
            change ->
                Stream.of(change.get("action"), change.get("before"), change.get("after"))
                    .filter(part -> part != null)
                    .map(part -> part.toString().replace("\"", ""))
                    .reduce((left, right) -> left + " " + right)
                    .orElseThrow())
        .toList();
  }

  static String warnings(JsonNode result) {
    return String.join(
        "\n", result.path("warnings").valueStream().map(JsonNode::asString).toList());
  }

  @Override
  public void close() throws SQLException {
    connection.setAutoCommit(true);
    run("DROP SCHEMA " + library);
    connection.close();
  }
}
