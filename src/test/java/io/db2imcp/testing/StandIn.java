package io.db2imcp.testing;

import com.ibm.as400.access.AS400JDBCDataSource;
import io.db2imcp.hostserver.Event;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.hostserver.HostServerBuilder;
import java.util.HashMap;
import java.util.Map;

/** The demo behind a stand-in host, for the real jt400 driver to sign on to. */
public final class StandIn {
  public static final String USER = "MCPREAD";

  /** With what XML, Liberty's variables and a shell would each misread. */
  public static final String PASSWORD = "s3<r&t\"${x}//#";

  /** A query that the demo would need hours for. */
  public static final String ENDLESS =
      "SELECT COUNT(*) FROM SALES.ORDER_LINES A, SALES.ORDER_LINES B, SALES.ORDERS C"
          + " WHERE A.QTY + B.QTY + C.TOTAL < 0";

  private StandIn() {}

  /** On an IBM i's own ports if this user may bind 449, and else on free ones. */
  public static HostServerBuilder at(String address) {
    HostServerBuilder builder =
        HostServer.builder(Demo.url()).address(address).user(USER, PASSWORD);
    return HostServer.canBindPortMapper(address)
        ? builder
        : builder.ports(Http.freePort(), Http.freePort());
  }

  /**
   * @param rewrites patterns, each followed by what the host runs in its place
   */
  public static HostServerBuilder rewriting(String address, String... rewrites) {
    HostServerBuilder builder = at(address);
    for (int i = 0; i < rewrites.length; i += 2) {
      builder.rewrite(rewrites[i], rewrites[i + 1]);
    }
    return builder;
  }

  /** The real driver, for an {@link App}. */
  public static AS400JDBCDataSource dataSource(HostServer host) {
    return host.dataSource(USER, PASSWORD);
  }

  /** A cancel needs the port mapper. */
  public static boolean hasPortMapper(HostServer host) {
    return host.databasePort() == 8471;
  }

  /** The least that a server needs to reach the host. */
  public static Map<String, String> settings(HostServer host) {
    Map<String, String> settings = new HashMap<>();
    settings.put("DB2I_HOSTNAME", host.address());
    settings.put("DB2I_USERNAME", USER);
    settings.put("DB2I_PASSWORD", PASSWORD);
    settings.put("MCP_AUTH_MODE", "none");
    if (!hasPortMapper(host)) {
      settings.put("DB2I_JDBC_OPTIONS", "portNumber=" + host.databasePort());
    }
    return settings;
  }

  /** Waits until that many runs of {@link #ENDLESS} are among the host's events. */
  public static void awaitEndlessQueries(HostServer host, int count) {
    Patience.await()
        .until(
            () ->
                host.events().of(Event.Execute.class).stream()
                        .filter(run -> run.sql().contains("QTY"))
                        .count()
                    == count);
  }
}
