package io.db2imcp.testing;

import io.db2imcp.hostserver.HostServer;
import io.db2imcp.hostserver.HostServerBuilder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;

/** The stand-in host as a program, on which a reader can try docs/getting-started.md. */
public final class PracticeHost {
  private static final int DATABASE_PORT = 18471;

  private PracticeHost() {}

  /** ALICE and BOB are sample profiles of the demo, which gives them their groups and authority. */
  private static HostServerBuilder on(int databasePort) {
    return HostServer.builder(Demo.url())
        .address("127.0.0.1")
        .ports(Http.freePort(), databasePort)
        .user(StandIn.USER, "practice")
        .user("ALICE", "alice-demo")
        .user("BOB", "bob-demo")
        .withoutEvents();
  }

  /**
   * @param arguments the database port, or nothing
   */
  public static void main(String[] arguments)
      throws IOException, SQLException, InterruptedException {
    Demo.begin();
    int port = arguments.length > 0 ? Integer.parseInt(arguments[0]) : DATABASE_PORT;
    try (HostServer host = on(port).start()) {
      System.out.printf(
          """
          The stand-in host is ready. Ctrl+C ends it. These settings reach it:

          DB2I_HOSTNAME=%s
          DB2I_USERNAME=%s
          DB2I_PASSWORD=practice
          DB2I_JDBC_OPTIONS=portNumber=%d
          """,
          host.address(), StandIn.USER, host.databasePort());
      new CountDownLatch(1).await();
    }
  }
}
