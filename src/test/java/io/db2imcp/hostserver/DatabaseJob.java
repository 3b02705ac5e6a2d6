package io.db2imcp.hostserver;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** One signed-on database connection (a QZDASOINIT job), with its own backend connection. */
final class DatabaseJob {
  private static final int SQL_SERVER = 0xE004;
  private static final int NATIVE_DATABASE_SERVER = 0xE005;

  // Functions; StatementRequests has those that concern a statement.
  private static final int PING = 0;
  private static final int COMMIT = 0x1807;
  private static final int ROLLBACK = 0x1808;
  private static final int ADD_LIBRARIES = 0x180C;
  private static final int READ_LOB = 0x1816;
  private static final int WRITE_LOB = 0x1817;
  private static final int CANCEL = 0x1818;
  private static final int REPEAT_OUTCOME = 0x1F00;
  private static final int SET_ATTRIBUTES = 0x1F80;
  private static final int GET_ATTRIBUTES = 0x1F81;
  private static final int END_JOB = 0x1FFF;

  // Code points.
  private static final int HOLD_CURSORS = 0x380F;
  private static final int TARGET_JOB = 0x3826;

  /** A job is identified by ten characters of name, ten of user, then its number. */
  private static final int JOB_NUMBER_AT = 20;

  private static final int LONGEST_FRAME = 64 << 20;
  private static final System.Logger LOG = System.getLogger(DatabaseJob.class.getName());

  private final Jobs.Entry job;
  private final HostProfile profile;
  private final Link link;
  private final Settings settings;
  private final JobAttributes attributes;
  private final StatementRequests statements;
  private final Lobs lobs = new Lobs();
  private final Map<Integer, Outcome> outcomes = new HashMap<>();
  private final JobLog log;
  private @Nullable Connection backend;

  DatabaseJob(
      Jobs.Entry job,
      HostProfile profile,
      Link link,
      Settings settings,
      Rewrites rewrites,
      EventLog events) {
    this.job = job;
    this.profile = profile;
    this.link = link;
    this.settings = settings;
    log = new JobLog(job, link, events);
    attributes = new JobAttributes(settings, job.number(), log);
    statements = new StatementRequests(settings, rewrites, attributes, lobs, job.stopper(), log);
  }

  void serve() throws IOException, SQLException {
    try {
      Request request = link.read(LONGEST_FRAME);
      while (request.function() != END_JOB) {
        answer(request);
        request = link.read(LONGEST_FRAME);
      }
    } finally {
      log.add(Event.Disconnect::new);
      try (Connection ending = backend) {
        if (ending != null && !ending.isClosed() && !ending.getAutoCommit()) {
          ending.rollback();
        }
      }
    }
  }

  private void answer(Request request) throws IOException {
    Reply reply = new Reply(request, settings.ccsid());
    if (!reply.isWanted()) {
      link.acknowledge();
    }
    // After an error, the client asks for the outcome again to get its message texts.
    if (request.function() != REPEAT_OUTCOME) {
      outcomes.put(request.replyHandle(), perform(request, reply));
    }
    if (reply.isWanted()) {
      reply.send(
          link, outcomes.getOrDefault(request.replyHandle(), Outcome.OK), attributes.commitLevel());
    }
  }

  private Outcome perform(Request request, Reply reply) {
    Outcome outcome = attempt(request, reply);
    if (outcome.failed() && request.function() != PING) {
      String sql = statements.sql(request);
      log.add(
          now ->
              new Event.Failure(
                  now, sql, outcome.returnCode(), outcome.sqlState(), outcome.text()));
    }
    return outcome;
  }

  private Outcome attempt(Request request, Reply reply) {
    try {
      // Opened by the first request, so that the client is told why if that fails.
      if (backend == null) {
        boolean demo = settings.backendUrl().startsWith("jdbc:db2i-demo:");
        Properties properties = demo ? profile.forDemo() : new Properties();
        // A host sends CCSID 65535 as it is. To read it as text is the client's choice.
        properties.setProperty("translate binary", "false");
        backend = DriverManager.getConnection(settings.backendUrl(), properties);
      }
      return dispatch(request, reply, backend);
    } catch (SQLException e) {
      return BackendErrors.translate(e, statements.sql(request));
    } catch (RuntimeException e) {
      LOG.log(System.Logger.Level.ERROR, "The stand-in host failed", e);
      return Outcome.error(-901, "58004", "Host server fault: " + e);
    }
  }

  private Outcome dispatch(Request request, Reply reply, Connection connection)
      throws SQLException {
    if (request.serverId() == NATIVE_DATABASE_SERVER && request.function() == ADD_LIBRARIES) {
      return attributes.addLibraries(request, connection);
    }
    if (request.serverId() != SQL_SERVER) {
      return Outcome.UNKNOWN_FUNCTION;
    }
    return switch (request.function()) {
      case SET_ATTRIBUTES, GET_ATTRIBUTES -> attributes.set(request, reply, connection);
      case COMMIT, ROLLBACK -> endTransaction(request, connection);
      case READ_LOB -> lobs.read(request, reply);
      case WRITE_LOB -> lobs.write(request);
      case CANCEL -> cancel(request.text(TARGET_JOB).substring(JOB_NUMBER_AT));
      default -> statements.perform(request, reply, connection);
    };
  }

  private Outcome endTransaction(Request request, Connection connection) throws SQLException {
    boolean commit = request.function() == COMMIT;
    log.add(commit ? Event.Commit::new : Event.Rollback::new);
    if (request.number(HOLD_CURSORS, 1) == 0) {
      statements.closeCursors();
    }
    if (!connection.getAutoCommit()) {
      if (commit) {
        connection.commit();
      } else {
        connection.rollback();
      }
    }
    return Outcome.OK;
  }

  private Outcome cancel(String targetNumber) {
    log.add(now -> new Event.Cancel(now, targetNumber));
    return job.cancel(targetNumber)
        ? Outcome.OK
        : Outcome.refusal(-301, "No such job for this user.");
  }
}
