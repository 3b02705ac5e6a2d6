package io.db2imcp.signin;

import static io.db2imcp.signin.StateFolder.LOGINS;

import io.db2imcp.access.profile.HostSignIn;
import io.db2imcp.access.profile.SignInResult.SignedIn;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.audit.SignInEvent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.logging.Logger;

/** The stored logins, each in an encrypted file of its own. Thread-safe. */
public final class Logins {
  public static final String USED_TWICE = "a code or refresh token was used twice";

  private static final Logger LOG = Logger.getLogger(Logins.class.getName());
  private static final int RENEWABLE_PER_PROFILE = 10;
  private static final int OTHERS_PER_PROFILE = 250;
  private static final Sealer.Kind<Login> LOGIN = new Sealer.Kind<>("login", Login.class);

  /** The expiry is readable, so that the files of an earlier secret can be removed in time. */
  private record Stored(Instant expires, String sealed) {}

  private static final Stored DAMAGED = new Stored(Instant.EPOCH, "");

  private final StateFolder folder;
  private final Sealer sealer;
  private final AuditLog audit;
  private final Clock clock;
  private final int max;

  Logins(StateFolder folder, Sealer sealer, AuditLog audit, Clock clock, int max) {
    this.folder = folder;
    this.sealer = sealer;
    this.audit = audit;
    this.clock = clock;
    this.max = max;
  }

  /** Empty if it has expired or been ended. */
  public Optional<Login> find(String id) {
    return read(id)
        .flatMap(stored -> sealer.open(LOGIN, stored.sealed()))
        .filter(login -> login.id().equals(id) && login.expires().isAfter(clock.instant()));
  }

  List<Login> of(String profile) {
    String prefix = StateFolder.fileName(profile) + ".";
    return folder.names(LOGINS).stream()
        .filter(id -> id.startsWith(prefix))
        .flatMap(id -> find(id).stream())
        .toList();
  }

  Login open(SignedIn signedIn, Attempt attempt, Duration lifetime) {
    HostSignIn signIn = signedIn.signIn();
    String id = StateFolder.fileName(signIn.profile()) + "." + UUID.randomUUID();
    Instant now = clock.instant();
    Login login =
        new Login(
            id,
            signIn.encode(),
            signedIn.groups(),
            attempt.library(),
            attempt.origin().clientId(),
            0,
            false,
            now,
            now.plus(lifetime));
    if (isFull()) {
      removeExpired();
    }
    return folder.changing(
        () -> {
          if (isFull()) {
            LOG.warning(
                "A sign-in was refused, because %d are stored already. Raise MCP_MAX_SESSIONS."
                    .formatted(max));
            throw SignInRefusal.busy();
          }
          return storeWithinShare(login);
        });
  }

  private boolean isFull() {
    return folder.names(LOGINS).size() >= max;
  }

  /**
   * Uses up the code or refresh token that was made for this state of the login. If another request
   * has used it meanwhile, the login ends and the result is empty.
   */
  public Optional<Login> exchange(Login seen, boolean withRefreshToken, Instant newExpiry) {
    return folder.changing(
        () -> {
          Optional<Login> current = find(seen.id());
          if (current.filter(login -> login.exchanges() != seen.exchanges()).isPresent()) {
            remove(seen, USED_TWICE);
            return Optional.empty();
          }
          return current.map(
              login -> storeWithinShare(login.exchanged(withRefreshToken, newExpiry)));
        });
  }

  Optional<Login> update(String id, SignedIn again) {
    return folder.changing(
        () -> find(id).map(login -> store(login.signedOnAgain(again.signIn(), again.groups()))));
  }

  public void end(Login login, String reason) {
    folder.changing(() -> remove(login, reason));
  }

  /** Ends those that hold these credentials. */
  void endAll(HostSignIn signIn, String reason) {
    of(signIn.profile()).stream()
        .filter(login -> login.signIn().equals(signIn))
        .forEach(login -> end(login, reason));
  }

  /** Returns the logins that remain. A damaged file is removed too. */
  List<Login> removeExpired() {
    return folder.names(LOGINS).stream()
        .filter(id -> !(isSpent(id) && folder.changing(() -> deleteIfSpent(id))))
        .flatMap(id -> find(id).stream())
        .toList();
  }

  private boolean deleteIfSpent(String id) {
    return isSpent(id) && folder.delete(LOGINS, id);
  }

  private boolean isSpent(String id) {
    return read(id).filter(stored -> !stored.expires().isAfter(clock.instant())).isPresent();
  }

  private Optional<Stored> read(String id) {
    return folder.read(LOGINS, id, Stored.class, DAMAGED);
  }

  /** So that one profile cannot fill the server, its logins that would end first give way. */
  private Login storeWithinShare(Login login) {
    HostSignIn signIn = login.signIn();
    of(signIn.profile()).stream()
        .filter(other -> !other.id().equals(login.id()) && other.renewable() == login.renewable())
        .filter(other -> other.signIn().system().equals(signIn.system()))
        .sorted(Comparator.comparing(Login::expires).reversed())
        .skip((login.renewable() ? RENEWABLE_PER_PROFILE : OTHERS_PER_PROFILE) - 1)
        .forEach(oldest -> remove(oldest, "the profile has too many sign-ins"));
    return store(login);
  }

  private Login store(Login login) {
    folder.write(LOGINS, login.id(), new Stored(login.expires(), sealer.seal(LOGIN, login)));
    return login;
  }

  private boolean remove(Login login, String reason) {
    boolean removed = folder.delete(LOGINS, login.id());
    if (removed) {
      HostSignIn signIn = login.signIn();
      audit.record(
          SignInEvent.signOut(signIn.profile(), signIn.system(), login.clientId(), reason));
    }
    return removed;
  }
}
