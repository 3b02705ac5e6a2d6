package io.db2imcp.systems.execution;

import io.db2imcp.failure.Db2Message;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.connection.ConnectionGate;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.connection.Lease;
import io.db2imcp.systems.connection.Leases;
import io.db2imcp.systems.connection.SystemState;
import io.db2imcp.systems.value.ResultCursor;
import java.sql.PreparedStatement;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One statement on one borrowed connection. One thread runs it; others may cancel or abort it. */
public final class Execution<T> {
  private static final Logger LOG = Logger.getLogger(Execution.class.getName());
  private static final int VALIDATION_SECONDS = 5;
  private static final int CANCEL_SECONDS = 30;

  /** What to do with the prepared statement. */
  public interface Step<T> {
    T apply(PreparedStatement statement, Execution<T> execution) throws SQLException;
  }

  private final ConnectionGate gate;
  private final Leases leases;
  private final HostIdentity identity;
  private final String sql;
  private final StatementEffects effects;
  private final Step<T> step;

  /** Held while cancelling, so that a late cancel cannot hit the connection's next user. */
  private final ReentrantLock cancelling = new ReentrantLock();

  /** Whoever takes the lease out of here disposes of it. */
  private final AtomicReference<@Nullable Lease> held = new AtomicReference<>();

  private volatile @Nullable PreparedStatement statement;
  private volatile CompletableFuture<Boolean> idle = new CompletableFuture<>();
  private volatile boolean stopped;
  private volatile boolean begun;
  private boolean repeatable;

  public Execution(
      ConnectionGate gate,
      Leases leases,
      HostIdentity identity,
      String sql,
      StatementEffects effects,
      Step<T> step) {
    this.gate = gate;
    this.leases = leases;
    this.identity = identity;
    this.sql = sql;
    this.effects = effects;
    this.step = step;
    this.repeatable = !effects.writes();
  }

  T run() throws SQLException, InterruptedException {
    try {
      // A write gets one attempt, so it is not spent on a connection that died while idle.
      return attempt(effects.writes() ? liveLease() : leases.take(identity));
    } catch (SQLException e) {
      // A pooled connection may have died while idle, and so may the others.
      if (isConnectionLost(e) && repeatable && !stopped) {
        return attempt(liveLease());
      }
      throw e;
    }
  }

  private Lease liveLease() throws SQLException, InterruptedException {
    while (!stopped) {
      Lease candidate = leases.take(identity);
      if (isAlive(candidate)) {
        return candidate;
      }
      leases.discard(candidate, CompletableFuture.completedFuture(true));
    }
    throw ResultCursor.cancelled();
  }

  private static boolean isAlive(Lease lease) {
    try {
      return lease.connection().isValid(VALIDATION_SECONDS);
    } catch (SQLException e) {
      return false;
    }
  }

  /** An error that Db2 itself sent is about a further database, which the statement reaches. */
  public static boolean isConnectionLost(SQLException e) {
    return isAboutAConnection(e) && !Db2Message.isFromHost(e);
  }

  /** jt400 gives HY000 when it cannot set a client register, whatever the reason. */
  private static boolean isAboutAConnection(SQLException e) {
    return e instanceof SQLClientInfoException
        || (e.getSQLState() != null && e.getSQLState().startsWith("08"));
  }

  private T attempt(Lease lease) throws SQLException {
    idle = new CompletableFuture<>();
    held.set(lease);
    try {
      if (effects.writes() && lease.connection().isReadOnly()) {
        throw new Failure(
            Failure.Kind.SECURITY_VALIDATION,
            "This system's data source does not permit writes, so nothing was run. To permit them, set its access property to all.");
      }
      lease.prepareFor(identity.clientUser());
      try (PreparedStatement prepared = lease.connection().prepareStatement(sql)) {
        return apply(prepared);
      } finally {
        if (effects.spoilsConnection()) {
          discardConnection();
        }
      }
    } catch (SQLException e) {
      // Liberty does not take jt400's errors for a dead connection, and would lend it again.
      if (isAboutAConnection(e)) {
        discardConnection();
      }
      throw e;
    } finally {
      idle.complete(true);
      if (held.getAndSet(null) != null) {
        leases.giveBack(lease);
      }
    }
  }

  private T apply(PreparedStatement prepared) throws SQLException {
    statement = prepared;
    begun = true;
    try {
      if (stopped) {
        throw ResultCursor.cancelled();
      }
      return step.apply(prepared, this);
    } finally {
      statement = null;
      idle.complete(true);
      awaitCancel();
    }
  }

  /** A connection whose cancel never ends is of no further use. */
  private void awaitCancel() throws SQLException {
    try {
      if (cancelling.tryLock(CANCEL_SECONDS, TimeUnit.SECONDS)) {
        cancelling.unlock();
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    discardConnection();
    throw ResultCursor.cancelled();
  }

  /** A further statement on the same connection, for the step to run and close. */
  public PreparedStatement prepareBeside(String other) throws SQLException {
    Lease lease = held.get();
    if (lease == null || stopped) {
      throw ResultCursor.cancelled();
    }
    return lease.connection().prepareStatement(other);
  }

  /** From here on the reader has seen something, so the statement must not run again. */
  public void beginReading() {
    repeatable = false;
  }

  public boolean isStopped() {
    return stopped;
  }

  boolean isConnected() {
    return held.get() != null;
  }

  boolean mayHaveWritten() {
    return begun && effects.writes();
  }

  void stop() {
    stopped = true;
  }

  /** Asks the host to stop the statement. It blocks: jt400 signs on again to do this. */
  void cancelOnHost() {
    if (!cancelling.tryLock()) {
      return;
    }
    try {
      if (statement != null) {
        gate.cancel(identity.profile(), this::sendCancel);
      }
    } finally {
      cancelling.unlock();
    }
  }

  /** Whether the host no longer takes the credential, so that it takes no cancel either. */
  boolean isRefused() {
    return gate.state(identity.profile()) == SystemState.SIGN_ON_REFUSED;
  }

  private void sendCancel() {
    try {
      PreparedStatement running = statement;
      if (running != null) {
        running.cancel();
      }
    } catch (SQLException e) {
      if (ConnectionGate.isRefusal(e)) {
        gate.failed(identity, e);
      }
      LOG.log(Level.FINE, "A statement could not be cancelled", e);
    } catch (RuntimeException e) {
      LOG.log(Level.FINE, "A late cancel found its connection discarded", e);
    }
  }

  /** Gives up the connection, so that nobody is lent it again. */
  public void discardConnection() {
    Lease lease = held.getAndSet(null);
    if (lease != null) {
      leases.discard(lease, idle);
    }
  }
}
