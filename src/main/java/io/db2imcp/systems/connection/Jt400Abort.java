package io.db2imcp.systems.connection;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;

/**
 * Works round a deadlock in jt400 21. When the host refuses a cancel, as it does once the job has
 * ended, the driver waits for that same cancel to finish, and so does every later use of the
 * connection. Its abort starts with a cancel, and one of ours may still be on its way to a host
 * that was silent. Neither is sent by a connection that does not know its job.
 */
final class Jt400Abort {
  private static final Logger LOG = Logger.getLogger(Jt400Abort.class.getName());
  private static final String TASK = "com.ibm.as400.access.AS400JDBCConnectionAbortRunnable";

  private Jt400Abort() {}

  /**
   * @param task what the driver gave to the executor of {@link java.sql.Connection#abort}. It is
   *     the only way to the driver's own connection, which Liberty does not unwrap
   */
  static void run(Runnable task) {
    Object system = null;
    try {
      if (task.getClass().getName().equals(TASK)) {
        Object connection = FieldUtils.readField(task, "connection_", true);
        FieldUtils.writeField(connection, "serverJobIdentifier_", null, true);
        system = MethodUtils.invokeMethod(connection, "getSystem");
      }
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      LOG.log(Level.FINE, "This jt400 is not the one that the workaround was made for", e);
    }
    task.run();
    if (system != null) {
      disconnect(system);
    }
  }

  /** With IBM i 7.6, the driver would leave its socket to the host connection server open. */
  private static void disconnect(Object system) {
    try {
      MethodUtils.invokeMethod(system, "disconnectAllServices");
    } catch (ReflectiveOperationException e) {
      LOG.log(Level.FINE, "A connection's other sockets could not be closed", e);
    }
  }
}
