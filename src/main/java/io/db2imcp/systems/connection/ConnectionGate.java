package io.db2imcp.systems.connection;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Db2Message;
import io.db2imcp.failure.Failure;
import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.logging.Logger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The only way to a system's connections. An IBM i disables a profile after a few wrong passwords,
 * and a pool would try once for every call. So the callers of one profile pass one at a time (any
 * of them may be the one that makes the pool sign on), and a credential that was refused is not
 * tried again until the source has a new one, or its user types it again. Thread-safe.
 */
public final class ConnectionGate {
  private static final Logger LOG = Logger.getLogger(ConnectionGate.class.getName());

  /** Only a credential that once signed on is remembered, so strangers cannot fill the list. */
  private static final int MOST_REFUSALS = 100_000;

  private static final int SHARED_TURN_SECONDS = 45;

  /** What is done with a connection of the shared profile. */
  interface SharedWork<T> {
    T with(Connection connection) throws SQLException;
  }

  private final String system;
  private final ConnectionSource source;
  private final ProfileTokens tokens;
  private final LoadingCache<String, ReentrantLock> turns =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build(name -> new ReentrantLock());
  private volatile SystemState state = SystemState.NOT_CONTACTED;
  private final Map<HostIdentity.Profile, Failure> refusals = boundedMap();
  private final Map<HostIdentity.Profile, Long> lastRefusedNanos = boundedMap();
  private final CancelOrder cancels = new CancelOrder();
  private volatile BiConsumer<HostIdentity.Profile, ProfileRefused> listener = (profile, why) -> {};
  private volatile @Nullable Failure lastOutage;

  public ConnectionGate(String system, ConnectionSource source) {
    this.system = system;
    this.source = source;
    tokens = new ProfileTokens(system, this, source);
  }

  private static <V> Map<HostIdentity.Profile, V> boundedMap() {
    return Caffeine.newBuilder()
        .maximumSize(MOST_REFUSALS)
        .executor(Runnable::run)
        .<HostIdentity.Profile, V>build()
        .asMap();
  }

  public ProfileTokens tokens() {
    return tokens;
  }

  public SystemState state(HostIdentity.Profile profile) {
    return refusals.containsKey(profile) ? SystemState.SIGN_ON_REFUSED : state;
  }

  /** The one listener is told once of each caller's credential that the host no longer takes. */
  public void whenRefused(BiConsumer<HostIdentity.Profile, ProfileRefused> listener) {
    this.listener = listener;
  }

  /** A profile that was disabled may since have been enabled, and signed in at another instance. */
  public void signedOnAt(HostIdentity.Profile profile, Instant time) {
    refusals.computeIfPresent(
        profile,
        (same, refusal) -> {
          long now = System.nanoTime();
          long age = now - lastRefusedNanos.getOrDefault(profile, now);
          return Instant.now().minusNanos(age).isBefore(time) ? null : refusal;
        });
  }

  Connection open(HostIdentity identity) throws InterruptedException {
    HostIdentity.Profile profile = identity.profile();
    Failure outageOnArrival = lastOutage;
    ReentrantLock turn = turns.get(profile.name());
    turn.lockInterruptibly();
    try {
      Failure refused = refusals.get(profile);
      if (refused != null
          && identity.purpose() != HostIdentity.Purpose.SIGN_IN
          && !renewed(profile)) {
        throw refused;
      }
      // Those who queued behind a failed attempt share its answer, and do not each wait in turn.
      Failure outage = lastOutage;
      if (outage != null && outage != outageOnArrival) {
        throw outage;
      }
      Connection connection = signOn(identity);
      if (identity.purpose() == HostIdentity.Purpose.SIGN_IN) {
        refusals.remove(profile); // The profile may have been enabled again.
      }
      return connection;
    } finally {
      turn.unlock();
    }
  }

  /**
   * For work that signs the shared profile on to another host server. It holds that profile's turn
   * throughout, since the pooled connection may be older than a change of the password.
   */
  <T> T asSharedProfile(SharedWork<T> work) {
    HostIdentity shared = new HostIdentity("", "");
    ReentrantLock turn = turns.get(shared.profile().name());
    try {
      if (!turn.tryLock(SHARED_TURN_SECONDS, TimeUnit.SECONDS)) {
        throw new Failure(
            Failure.Kind.OTHER, "System \"%s\" is busy. Try again shortly.".formatted(system));
      }
      try (Connection connection = open(shared)) {
        return work.with(connection);
      } finally {
        turn.unlock();
      }
    } catch (SQLException e) {
      throw failed(shared, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Failure(Failure.Kind.OTHER, "The call was cancelled. Nothing was run.");
    }
  }

  private Connection connect(HostIdentity identity) throws SQLException {
    HostIdentity.Profile profile = identity.profile();
    if (profile.credential() instanceof Credential.Delegation) {
      return tokens.openDelegated(profile.name());
    }
    return profile.credential() instanceof Credential.Token token
        ? tokens.open(profile.name(), token)
        : source.open(identity);
  }

  private Connection signOn(HostIdentity identity) {
    try {
      return checked(connect(identity), identity.profile());
    } catch (SQLTransientConnectionException e) {
      throw failure("Every connection to system \"%s\" is busy. Try again shortly.", e);
    } catch (SQLException e) {
      Failure failure = failed(identity, e);
      // The password may have been changed, on the host and in its file, since it was last read.
      if (isRefusal(e) && renewed(identity.profile())) {
        return signOn(identity);
      }
      throw failure;
    }
  }

  private Connection checked(Connection connection, HostIdentity.Profile profile)
      throws SQLException {
    if (profile.isShared()) {
      return connection;
    }
    boolean passed = false;
    try {
      ProfileCheck.pass(connection, system, profile);
      passed = true;
      return connection;
    } catch (SQLException e) {
      if (!Db2Message.isFromHost(e)) {
        throw e;
      }
      throw new ProfileRefused(
          "User profile %s could not be checked, so nothing was run. %s"
              .formatted(profile.name(), Db2Message.of(e).headline()));
    } finally {
      if (!passed) {
        Connections.end(connection, Runnable::run);
      }
    }
  }

  private boolean renewed(HostIdentity.Profile profile) {
    if (!source.renew(profile)) {
      return false;
    }
    LOG.info(
        "The password for system \"%s\" has changed, so it is tried once more.".formatted(system));
    refusals.remove(profile);
    return true;
  }

  /** Runs a cancel, which signs on again, unless the host has refused the credential. */
  public void cancel(HostIdentity.Profile profile, Runnable cancel) {
    cancels.run(
        profile,
        () -> {
          if (!refusals.containsKey(profile)) {
            cancel.run();
          }
        });
  }

  /** Such a connection is not used again: a cancel would sign on with its old password. */
  boolean predatesRefusal(Lease lease) {
    Long refused = lastRefusedNanos.get(lease.profile());
    return refused != null && lease.takenNanos() - refused < 0;
  }

  /** Records that connecting failed, or that a connection broke, and says what the caller gets. */
  public Failure failed(HostIdentity identity, SQLException e) {
    Optional<SignOnRefusal> reason = SignOnRefusal.of(e);
    if (reason.isPresent() && !identity.profile().isShared()) {
      return refusedOwn(identity, reason.get());
    }
    if (isRefusal(e)) {
      Failure refused =
          failure(
              "System \"%s\" refused the sign-on. So that the user profile is not disabled, this"
                  + " server will not try again. An administrator must correct the user name or"
                  + " password (DB2I_USERNAME and DB2I_PASSWORD, or the data source), or enable the"
                  + " profile, and then restart the server. A new password in a password file needs no restart.",
              e);
      lastRefusedNanos.put(identity.profile(), System.nanoTime());
      refusals.put(identity.profile(), refused);
      LOG.severe(refused.getMessage());
      return refused;
    }
    Failure outage = failure(explanationOf(e), e);
    if (state != SystemState.DOWN) {
      LOG.warning(outage.getMessage());
    }
    state = SystemState.DOWN;
    lastOutage = outage;
    return outage;
  }

  private Failure refusedOwn(HostIdentity identity, SignOnRefusal reason) {
    HostIdentity.Profile profile = identity.profile();
    ProfileRefused refused = ProfileRefused.of(reason, system, profile);
    if (!reason.isFinal() || identity.purpose() == HostIdentity.Purpose.SIGN_IN) {
      return refused;
    }
    lastRefusedNanos.put(profile, System.nanoTime());
    // A delegated profile has no password to get wrong, and works again once it is enabled.
    if (!(profile.credential() instanceof Credential.Delegation)
        && refusals.put(profile, refused) == null) {
      LOG.info(refused.getMessage());
      listener.accept(profile, refused);
    }
    return refused;
  }

  private static String explanationOf(SQLException outage) {
    if (SignOnRefusal.of(outage).isPresent()) {
      return "System \"%s\" denied the connection, but not for its user or password. Look at the exit programs of its sign-on and database host servers (WRKREGINF). The next call will try again.";
    }
    return ExceptionUtils.throwableOfType(outage, CertificateException.class) != null
        ? "The TLS certificate of system \"%s\" is not accepted, so no sign-on was tried. It"
            + " must be in date, name the host, and come from a CA in the trust store."
        : "System \"%s\" cannot be reached. Check its host name, the network, and that its"
            + " database host server is started. The next call will try again.";
  }

  /** Whether the host refused the user or the password. */
  public static boolean isRefusal(SQLException e) {
    return SignOnRefusal.of(e).filter(SignOnRefusal::isFinal).isPresent();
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
