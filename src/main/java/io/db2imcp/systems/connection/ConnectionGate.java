package io.db2imcp.systems.connection;

import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Db2Message;
import io.db2imcp.failure.Failure;
import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Logger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The only way to a system's connections. An IBM i disables a profile after a few wrong passwords,
 * and a pool would try once for every call. So callers pass one at a time (any of them may be the
 * one that makes the pool sign on), and a profile whose sign-on was refused is never tried again.
 * Thread-safe.
 */
public final class ConnectionGate {
  private static final Logger LOG = Logger.getLogger(ConnectionGate.class.getName());
  private static final String SIGN_ON_REFUSED = "08004";

  private final String system;
  private final ConnectionSource source;
  private final ReentrantLock turn = new ReentrantLock();
  private volatile SystemState state = SystemState.NOT_CONTACTED;
  private final Map<HostIdentity.Profile, Failure> refusals = new ConcurrentHashMap<>();
  private volatile @Nullable Failure lastOutage;

  public ConnectionGate(String system, ConnectionSource source) {
    this.system = system;
    this.source = source;
  }

  public SystemState state(HostIdentity.Profile profile) {
    return refusals.containsKey(profile) ? SystemState.SIGN_ON_REFUSED : state;
  }

  Connection open(HostIdentity identity) throws InterruptedException {
    Failure outageOnArrival = lastOutage;
    turn.lockInterruptibly();
    try {
      Failure refused = refusals.get(identity.profile());
      if (refused != null) {
        throw refused;
      }
      // Those who queued behind a failed attempt share its answer, and do not each wait in turn.
      Failure outage = lastOutage;
      if (outage != null && outage != outageOnArrival) {
        throw outage;
      }
      return source.open(identity);
    } catch (SQLTransientConnectionException e) {
      throw failure("Every connection to system \"%s\" is busy. Try again shortly.", e);
    } catch (SQLException e) {
      throw failed(identity, e);
    } finally {
      turn.unlock();
    }
  }

  /** Records that connecting failed, or that a connection broke, and says what the caller gets. */
  public Failure failed(HostIdentity identity, SQLException e) {
    if (isRefusal(e)) {
      Failure refused =
          failure(
              "System \"%s\" refused the sign-on. So that the user profile is not disabled, this"
                  + " server will not try again. An administrator must correct the user name or"
                  + " password (DB2I_USERNAME and DB2I_PASSWORD, or the data source), or enable the"
                  + " profile, and then restart the server.",
              e);
      refusals.put(identity.profile(), refused);
      LOG.severe(refused.getMessage());
      return refused;
    }
    CertificateException distrust = ExceptionUtils.throwableOfType(e, CertificateException.class);
    Failure outage =
        failure(
            distrust != null
                ? "The TLS certificate of system \"%s\" is not accepted, so no sign-on was tried. It"
                    + " must be in date, name the host, and come from a CA in the trust store."
                : "System \"%s\" cannot be reached. Check its host name, the network, and that its"
                    + " database host server is started. The next call will try again.",
            e);
    if (state != SystemState.DOWN) {
      LOG.warning(outage.getMessage());
    }
    state = SystemState.DOWN;
    lastOutage = outage;
    return outage;
  }

  public static boolean isRefusal(SQLException e) {
    return SIGN_ON_REFUSED.equals(e.getSQLState());
  }

  public void answered() {
    state = SystemState.UP;
  }

  public void fellSilent() {
    if (state != SystemState.DOWN) {
      LOG.warning(
          "System \"%s\" is not answering. The next call will try again.".formatted(system));
    }
    state = SystemState.DOWN;
  }

  private Failure failure(String explanation, SQLException e) {
    Db2Message message = Db2Message.of(e);
    return Failure.fromDb2(
        message.headline() + " " + explanation.formatted(system),
        new Db2Diagnosis(message.sqlstate(), e.getErrorCode(), null, null));
  }
}
