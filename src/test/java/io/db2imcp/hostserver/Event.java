package io.db2imcp.hostserver;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a client did. It is recorded before the client gets its reply. */
public sealed interface Event {
  /**
   * A check of a password or a token. jt400 may make one on each service for a single connection.
   */
  record SignOn(String user, Service service, SignOnResult result) implements Event {}

  /** A profile token was made for this user. */
  record TokenMade(String user) implements Event {}

  /** The job's attributes, after the client set its auto-commit mode or isolation. */
  record Attributes(
      Job job,
      boolean autoCommit,
      CommitLevel commitLevel,
      Naming naming,
      DateFormat dateFormat,
      String schema)
      implements Event {}

  record LibrariesAdded(Job job, List<String> libraries) implements Event {}

  /** A client register changed; the job holds the new values. */
  record ClientInfoSet(Job job) implements Event {}

  record Prepare(Job job, String sql) implements Event {}

  /** One run of a statement, prepared or not. A batch gives one for each row. */
  record Execute(Job job, String sql, List<@Nullable Object> parameters) implements Event {}

  record Commit(Job job) implements Event {}

  record Rollback(Job job) implements Event {}

  /** A request, made on a connection of its own, to stop another job's statement. */
  record Cancel(Job job, String targetJobNumber) implements Event {}

  /** A request that ended in an error. A statement that a cancel stopped has code -952. */
  record Failure(Job job, String sql, int sqlCode, String sqlState, String text) implements Event {}

  record Disconnect(Job job) implements Event {}

  /** The host closed a connection that it could not serve, as after a malformed frame. */
  record Dropped(String reason) implements Event {}

  /**
   * A database job at the moment of an event.
   *
   * @param roundTrips the replies that it had sent so far; a request with no reply costs no wait
   */
  record Job(String number, String user, long roundTrips, ClientInfo clientInfo) {}

  /** The client registers; each is empty until it is set. */
  record ClientInfo(
      String applicationName, String user, String hostname, String accounting, String programId) {
    static final ClientInfo UNSET = new ClientInfo("", "", "", "", "");
  }

  enum Service {
    SIGN_ON,
    DATABASE,
    COMMAND
  }

  enum SignOnResult {
    ACCEPTED,
    UNKNOWN_USER,
    WRONG_PASSWORD,
    /** One more wrong password will disable the profile. */
    WRONG_PASSWORD_LAST_CHANCE,
    DISABLED,
    PASSWORD_EXPIRED,
    TOKEN_NOT_VALID,
    DENIED_BY_EXIT_PROGRAM,
    /** Anything but a password or a profile token. */
    UNSUPPORTED_SCHEME
  }

  /** Commitment control: *NONE, *CS, *CHG, *ALL, *RR. The ordinal is the number on the wire. */
  enum CommitLevel {
    NONE,
    READ_COMMITTED,
    READ_UNCOMMITTED,
    REPEATABLE_READ,
    SERIALIZABLE
  }

  /** The ordinal is the number on the wire. */
  enum Naming {
    SQL,
    SYSTEM
  }
}
