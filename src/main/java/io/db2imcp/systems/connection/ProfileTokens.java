package io.db2imcp.systems.connection;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.failure.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One system's profile tokens, and the connections that sign on with them. Thread-safe. */
public final class ProfileTokens {
  /** Most of a token's hour is left for the connection, whose cancel signs on with it again. */
  private static final Duration REUSED_FOR = Duration.ofMinutes(5);

  private static final int MOST_KEPT = 10_000;

  private interface Making {
    Credential.Token with(TokenDriver driver) throws SQLException;
  }

  private final String system;
  private final ConnectionGate gate;
  private final ConnectionSource source;
  private final Cache<String, Credential.Token> delegated =
      Caffeine.newBuilder()
          .expireAfterWrite(REUSED_FOR)
          .maximumSize(MOST_KEPT)
          .executor(Runnable::run)
          .build();
  private volatile @Nullable TokenDriver latest;
  private volatile @Nullable Failure lastOutage;

  ProfileTokens(String system, ConnectionGate gate, ConnectionSource source) {
    this.system = system;
    this.gate = gate;
    this.source = source;
  }

  public boolean takesOneTimeCode() {
    return driver().takesOneTimeCode();
  }

  /** Makes one attempt with a password and a one-time code. */
  public Credential.Token exchange(String profile, String password, String code) {
    return make(driver -> driver.exchange(profile, password, code));
  }

  public Credential.Token renew(Credential.Token token) {
    requireValid(token);
    return make(driver -> driver.renew(token));
  }

  Connection open(String profile, Credential.Token token) throws SQLException {
    requireValid(token);
    return driver().open(profile, token);
  }

  Connection openDelegated(String profile) throws SQLException {
    Credential.Token kept = delegated.getIfPresent(profile);
    if (kept != null) {
      try {
        return open(profile, kept);
      } catch (SQLException e) {
        // A restart of the IBM i ends every token.
        if (!SignOnRefusal.of(e).equals(Optional.of(SignOnRefusal.TOKEN))) {
          throw e;
        }
      }
    }
    Credential.Token token = make(driver -> driver.delegate(profile));
    delegated.put(profile, token);
    return open(profile, token);
  }

  private static void requireValid(Credential.Token token) {
    if (token.expires().isBefore(Instant.now())) {
      throw new ProfileRefused(SignOnRefusal.TOKEN, "The sign-in has expired. Sign in again.");
    }
  }

  private Credential.Token make(Making making) {
    Failure outageOnArrival = lastOutage;
    return gate.asSharedProfile(
        connection -> {
          // Those who queued behind a silent port share its answer, and do not each wait in turn.
          Failure outage = lastOutage;
          if (outage != null && outage != outageOnArrival) {
            throw outage;
          }
          try {
            return making.with(driverOf(connection));
          } catch (Failure failure) {
            if (!(failure instanceof ProfileRefused)) {
              lastOutage = failure;
            }
            throw failure;
          }
        });
  }

  private TokenDriver driver() {
    TokenDriver known = latest;
    return known != null ? known : gate.asSharedProfile(this::driverOf);
  }

  private TokenDriver driverOf(Connection shared) throws SQLException {
    TokenDriver driver =
        shared.getMetaData().getURL().startsWith(DemoTokens.URL)
            ? new DemoTokens(system, source)
            : new Jt400Tokens(system, Jt400Object.behind(shared).orElseThrow(this::notJt400));
    latest = driver;
    return driver;
  }

  private Failure notJt400() {
    return new Failure(
        Failure.Kind.OTHER,
        "Profile tokens need the jt400 driver, which system \"%s\" does not use."
            .formatted(system));
  }
}
