package io.db2imcp.systems;

import io.db2imcp.config.SystemSettings;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Db2Message;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.connection.ConnectionGate;
import io.db2imcp.systems.connection.ConnectionSource;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.connection.Leases;
import io.db2imcp.systems.connection.ProfileFacts;
import io.db2imcp.systems.connection.ProfileRefused;
import io.db2imcp.systems.connection.ProfileTokens;
import io.db2imcp.systems.connection.SystemState;
import io.db2imcp.systems.execution.Admission;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.systems.execution.Execution;
import io.db2imcp.systems.execution.Load;
import io.db2imcp.systems.execution.StatementEffects;
import io.db2imcp.systems.execution.Supervisor;
import io.db2imcp.systems.execution.Timeout;
import io.db2imcp.systems.value.BoundSql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;

/** One IBM i. Creating it contacts nothing. Thread-safe. */
public final class Db2System {
  private static final Timeout HELP_TIMEOUT = new Timeout(Duration.ofSeconds(5), "fixed");

  private static final Timeout SIGN_ON_TIMEOUT = new Timeout(Duration.ofSeconds(45), "fixed");

  /** The cause and recovery of an SQLCODE. */
  public static final String HELP =
      "SELECT MESSAGE_SECOND_LEVEL_TEXT FROM TABLE(SYSTOOLS.SQLCODE_INFO(CAST(? AS INTEGER))) X";

  private static final String INVALID_NUMBER =
      "A NUMERIC field of an old file may hold blanks. Read it as CASE WHEN HEX(field) NOT LIKE '%40%' THEN field END, which gives null for those rows.";

  private final String name;
  private final SystemSettings settings;
  private final int maxLobLength;
  private final ConnectionGate gate;
  private final Leases leases;
  private final Admission admission;
  private final Supervisor supervisor;
  private final Map<Integer, Db2Message> helpBySqlcode = new ConcurrentHashMap<>();

  public Db2System(
      String name,
      ConnectionSource source,
      SystemSettings settings,
      int maxLobLength,
      Executor workers) {
    this.name = name;
    this.settings = settings;
    this.maxLobLength = maxLobLength;
    this.gate = new ConnectionGate(name, source);
    this.leases = new Leases(gate, settings.idleStage(), settings.concurrency().total(), workers);
    this.admission = new Admission(name, settings.concurrency());
    this.supervisor = new Supervisor(name, gate, workers);
  }

  public String name() {
    return name;
  }

  public SystemSettings settings() {
    return settings;
  }

  /** What the last attempt to use it under the shared profile showed. */
  public SystemState state() {
    return gate.state(HostIdentity.Profile.SHARED);
  }

  /** Whether the host has refused this credential, so that it is no longer tried. */
  public boolean hasRefused(HostIdentity.Profile profile) {
    return gate.state(profile) == SystemState.SIGN_ON_REFUSED;
  }

  /** The one listener is told once of each caller's credential that the host no longer takes. */
  public void whenRefused(BiConsumer<HostIdentity.Profile, ProfileRefused> listener) {
    gate.whenRefused(listener);
  }

  /** Forgets a refusal of this credential that is older than its sign-on at that time. */
  public void signedOnAt(HostIdentity.Profile profile, Instant time) {
    gate.signedOnAt(profile, time);
  }

  public ProfileTokens tokens() {
    return gate.tokens();
  }

  /** Signs on anew under a caller's own profile, and gives its group profiles. */
  public List<String> signOn(HostIdentity.Profile profile, HostIdentity.Purpose purpose) {
    // Sign-ins share one caller's turns, so strangers cannot take those of everybody.
    HostIdentity identity = new HostIdentity(profile, "sign-in", profile.name(), purpose);
    return run(
        ProfileFacts.SESSION_USER,
        StatementEffects.READ,
        (user, execution) -> {
          try (PreparedStatement facts = execution.prepareBeside(ProfileFacts.SQL)) {
            return ProfileFacts.read(facts, ProfileFacts.sessionUser(user)).groups();
          }
        },
        client(identity, new Cancellation()).limitedTo(SIGN_ON_TIMEOUT, maxLobLength));
  }

  /** Asked under the shared profile, which gets no row for a profile that it may not read. */
  public boolean countsNoWrongPassword(String profile) {
    return client(new HostIdentity("sign-in", "db2i-mcp"), new Cancellation())
        .limitedTo(SIGN_ON_TIMEOUT, maxLobLength)
        .list(
            BoundSql.of(ProfileFacts.WRONG_PASSWORDS, profile),
            row -> Objects.equals(row.optionalInt("SIGN_ON_ATTEMPTS_NOT_VALID"), 0))
        .contains(true);
  }

  public Load load() {
    return admission.load();
  }

  public Db2Client client(HostIdentity identity, Cancellation cancellation) {
    return new Db2Client(this, identity, cancellation, Timeout.ofQueries(settings), maxLobLength);
  }

  <T> T run(String sql, StatementEffects effects, Execution.Step<T> step, Db2Client client) {
    try {
      T result = runInTurn(sql, effects, step, client);
      gate.answered();
      return result;
    } catch (SQLException e) {
      if (Execution.isConnectionLost(e)) {
        Failure lost = gate.failed(client.identity(), e);
        throw effects.writes()
            ? lost.withAdvice(
                "The statement was not repeated. It may have taken effect: check before you run it again.")
            : lost;
      }
      gate.answered();
      Db2Message message = Db2Message.of(e);
      int sqlcode = e.getErrorCode();
      boolean lookUp =
          client.identity().purpose() == HostIdentity.Purpose.STATEMENT
              && message.cause() == null
              && Db2Message.isFromHost(e)
              && !sql.equals(HELP);
      Db2Message help = lookUp ? help(sqlcode, client) : message;
      Db2Diagnosis diagnosis =
          new Db2Diagnosis(message.sqlstate(), sqlcode, help.cause(), help.recovery());
      Failure failure = Failure.fromDb2(message.headline(), diagnosis);
      throw failure.mayBeInvalidNumber() ? failure.withAdvice(INVALID_NUMBER) : failure;
    }
  }

  private <T> T runInTurn(
      String sql, StatementEffects effects, Execution.Step<T> step, Db2Client client)
      throws SQLException {
    HostIdentity identity = client.identity();
    admission.enter(identity.callerKey(), client.cancellation());
    try {
      return supervisor.run(
          new Execution<>(gate, leases, identity, sql, effects, step),
          client.timeout(),
          client.cancellation());
    } finally {
      admission.leave(identity.callerKey());
    }
  }

  void stop() {
    leases.returnAll();
  }

  /** Without {@code errors=full}, the cause and recovery take a second statement. */
  private Db2Message help(int sqlcode, Db2Client client) {
    Db2Message known = helpBySqlcode.get(sqlcode);
    if (known != null) {
      return known;
    }
    try {
      String text =
          String.join(
              " ",
              client
                  .limitedTo(HELP_TIMEOUT, maxLobLength)
                  .list(BoundSql.of(HELP, sqlcode), row -> row.text("MESSAGE_SECOND_LEVEL_TEXT")));
      Db2Message help = Db2Message.parse("", text);
      helpBySqlcode.put(sqlcode, help);
      return help;
    } catch (Failure e) {
      Db2Message none = Db2Message.parse("", "");
      if (e.hasSqlcode(Db2Diagnosis.OBJECT_NOT_FOUND)) {
        helpBySqlcode.put(sqlcode, none); // This release lacks the service.
      }
      return none;
    }
  }
}
