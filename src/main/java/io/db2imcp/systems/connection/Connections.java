package io.db2imcp.systems.connection;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Executor;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The two ways to give up a connection. Neither fails. */
final class Connections {
  private static final Logger LOG = Logger.getLogger(Connections.class.getName());

  private Connections() {}

  /** Returns it to its pool. */
  static void close(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.log(Level.FINE, "A connection could not be closed", e);
    }
  }

  /**
   * Takes it out of its pool for good.
   *
   * @param closer runs the part that may wait for the host
   */
  static void end(Connection connection, Executor closer) {
    try {
      connection.abort(closing -> closer.execute(() -> Jt400Abort.run(closing)));
    } catch (SQLException e) {
      LOG.log(Level.FINE, "A connection could not be aborted", e);
    }
    close(connection);
  }
}
