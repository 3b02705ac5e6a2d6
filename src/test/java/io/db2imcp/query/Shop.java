package io.db2imcp.query;

import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.hostserver.HostServerBuilder;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.StandIn;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A library of a test's own, served through the real jt400 and the stand-in host. */
final class Shop implements AutoCloseable {
  final String library;
  final App app;
  private final HostServer host;

  /**
   * In every text, the library is called L.
   *
   * @param business a file of business YAML, without its version
   * @param roles as {@link Policies#with} takes them
   */
  Shop(String script, String business, String roles, UnaryOperator<HostServerBuilder> hostChoices)
      throws IOException, SQLException {
    library = Masks.library(script);
    host =
        hostChoices
            .apply(HostServer.builder(Demo.url()).freePorts().user(StandIn.USER, StandIn.PASSWORD))
            .start();
    Map<String, String> settings =
        Map.of(
            "MCP_CUSTOM_TOOLS",
            Scratch.file("business.yaml", "version: 1\n" + named(business)).toString(),
            "IBMI_ENABLE_EXECUTE_SQL",
            "true",
            "DB2I_SCHEMA",
            library,
            "EXPORT_ENABLED",
            "true",
            "EXPORT_DIR",
            Scratch.folder().toString());
    app =
        App.start(Policies.with(named(roles), settings), Map.of("prod", StandIn.dataSource(host)));
  }

  String named(String text) {
    return text.replaceAll("\\bL\\b", library);
  }

  /** A member of one group, whose token has the claim {@code region} with the value EU. */
  McpClient as(String group) {
    return Policies.as(app, "{groups: ['" + group + "'], region: 'EU'}");
  }

  void change(String script) throws SQLException {
    Masks.execute(library, script);
  }

  /** The statements that the host ran during the action. */
  List<String> sentDuring(Runnable action) {
    host.events().clear();
    action.run();
    return host.events().of(Event.Execute.class).stream().map(Event.Execute::sql).toList();
  }

  @Override
  public void close() throws IOException, SQLException {
    app.close();
    host.close();
  }
}
