package io.db2imcp.signin;

import io.db2imcp.access.profile.HostSignIn;
import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.access.profile.SignInResult;
import io.db2imcp.access.profile.SignInResult.Reason;
import io.db2imcp.access.profile.SignInResult.Refused;
import io.db2imcp.access.profile.SignInResult.SignedIn;
import io.db2imcp.config.SignInSettings.Limit;
import io.db2imcp.signin.SignInRefusal.Kind;
import io.db2imcp.systems.connection.Credential;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Sends passwords to the host, one at a time for each profile, and stops before the host would
 * disable that profile. Thread-safe.
 */
final class PasswordGate {
  static final Duration PAUSE = Duration.ofMinutes(15);

  private static final Logger LOG = Logger.getLogger(PasswordGate.class.getName());

  private final ProfileSignIn host;
  private final StateFolder folder;
  private final ProfileAttempts attempts;
  private final Logins logins;
  private final int limit;
  private final Clock clock;

  PasswordGate(ProfileSignIn host, StateFolder folder, Logins logins, Limit limit, Clock clock) {
    this.host = host;
    this.folder = folder;
    this.logins = logins;
    this.limit = limit.count();
    this.clock = clock;
    attempts = new ProfileAttempts(folder, limit, clock);
  }

  /** Tries what somebody has typed. */
  SignedIn check(String system, String profile, String password, @Nullable String oneTimeCode) {
    return folder.signingOn(
        profile,
        () -> {
          catchUpWithHosts(profile);
          boolean pauseIfWrong = admit(system, profile);
          // Counted first, so that an instance that dies now leaves the attempt on the record.
          WrongPasswords wrong =
              attempts.change(profile, was -> was.plus(system, 1, clock.instant()));
          if (!wrong.warnedBy().isEmpty()) {
            // To say "locked" earlier than for an unknown name would show that the profile exists.
            throw wrongPassword(profile, "not tried, since one more failure disables the profile");
          }
          SignInResult result = host.signIn(system, profile, password, oneTimeCode);
          if (result instanceof Refused refused) {
            throw refusal(system, profile, refused, pauseIfWrong);
          }
          SignedIn signedIn = (SignedIn) result;
          attempts.change(profile, was -> was.signedOn(system).withTyped(0));
          replaceOtherPasswords(signedIn);
          return signedIn;
        });
  }

  /**
   * Lifts a lock once the host counts no wrong password, as after a sign-on in another program. A
   * profile that signs on all day would allow endless guesses, so there is a pause between two.
   */
  private void catchUpWithHosts(String profile) {
    WrongPasswords wrong = attempts.of(profile);
    if ((wrong.total() < limit && wrong.warnedBy().isEmpty())
        || wrong.cleared().plus(PAUSE).isAfter(clock.instant())) {
      return;
    }
    for (String system : wrong.bySystem().keySet()) {
      if (host.countsNoWrongPassword(system, profile)) {
        // A stored password may have been refused since the host answered.
        attempts.change(
            profile,
            now -> now.last().equals(wrong.last()) ? now.clearedBy(system, clock.instant()) : now);
      }
    }
  }

  /**
   * A stored password that has since been changed costs an attempt when it is next used. So before
   * the last attempt is spent on a typed password, the stored ones are proved.
   *
   * @return whether that was done. It clears the host's count, and so cannot limit guessing
   */
  private boolean admit(String system, String profile) {
    WrongPasswords wrong = requireUnlocked(profile);
    if (wrong.total() < limit - 1 || !wrong.warnedBy().isEmpty()) {
      return false;
    }
    List<HostSignIn> stored =
        logins.of(profile).stream()
            .filter(Login::holdsPassword)
            .map(this::credentialsOf)
            .distinct()
            .toList();
    boolean proved = false;
    for (HostSignIn signIn : stored) {
      SignInResult result = signOnAgain(signIn);
      if (isUnreachable(result) && signIn.system().equals(system)) {
        throw unreachable();
      }
      proved |= result instanceof SignedIn;
      requireUnlocked(profile);
    }
    return proved;
  }

  private WrongPasswords requireUnlocked(String profile) {
    WrongPasswords wrong = attempts.of(profile);
    if (isLocked(wrong)) {
      throw SignInRefusal.locked("not tried, since the profile is locked", PAUSE);
    }
    return wrong;
  }

  private boolean isLocked(WrongPasswords wrong) {
    return wrong.total() >= limit || wrong.pausedUntil().isAfter(clock.instant());
  }

  private SignInRefusal refusal(String system, String profile, Refused refused, boolean pause) {
    Reason reason = refused.reason();
    if (reason == Reason.LAST_ATTEMPT) {
      attempts.change(profile, was -> was.warned(system));
    }
    if (List.of(Reason.WRONG_CREDENTIALS, Reason.LAST_ATTEMPT, Reason.DISABLED).contains(reason)) {
      if (pause) {
        attempts.change(profile, was -> was.paused(clock.instant().plus(PAUSE)));
      }
      return wrongPassword(profile, words(reason));
    }
    attempts.change(profile, was -> was.plus(system, -1, was.last()));
    return switch (reason) {
      case EXPIRED -> SignInRefusal.of(Kind.PASSWORD_EXPIRED, refused.message());
      case DENIED -> SignInRefusal.of(Kind.DENIED, refused.message());
      default -> unreachable();
    };
  }

  private SignInRefusal wrongPassword(String profile, String reason) {
    logIfLocked(profile);
    int typed = attempts.change(profile, was -> was.withTyped(was.typed() + 1)).typed();
    // An unknown name would be locked by now, and this one must not be told apart from it.
    return typed > limit ? SignInRefusal.locked(reason, PAUSE) : SignInRefusal.wrong(reason);
  }

  private void logIfLocked(String profile) {
    if (isLocked(attempts.of(profile))) {
      LOG.warning(
          "Sign-in is locked for %s after wrong passwords. That user must sign on to the IBM i in another way. The lock then ends if the shared profile may read that user profile. If not, run: db2i-mcp sign-in unlock '%1$s'"
              .formatted(profile));
    }
  }

  /**
   * Any other stored password would cost an attempt of its own, so its login ends. One that differs
   * only in letter case is the same password under QPWDLVL 0 and 1, and takes the new spelling.
   */
  private void replaceOtherPasswords(SignedIn signedIn) {
    HostSignIn current = signedIn.signIn();
    if (!(current.credential() instanceof Credential.Password typed)) {
      return;
    }
    for (Login login : logins.of(current.profile())) {
      HostSignIn stored = login.signIn();
      if (stored.system().equals(current.system())
          && stored.credential() instanceof Credential.Password other
          && !other.equals(typed)) {
        if (other.text().stripTrailing().equalsIgnoreCase(typed.text().stripTrailing())) {
          logins.update(login.id(), signedIn);
        } else {
          logins.end(login, "the password has changed");
        }
      }
    }
  }

  /** Whether the host has refused its credentials since it began. No system is asked. */
  boolean isRefused(Login login) {
    return host.isRefused(credentialsOf(login));
  }

  /** A login proves them good at its start, whatever this instance was told before that. */
  private HostSignIn credentialsOf(Login login) {
    HostSignIn signIn = login.signIn();
    host.signedOnAt(signIn, login.started());
    return signIn;
  }

  /**
   * Signs on with a login's stored credentials, and stores its groups anew.
   *
   * @return empty if the login has ended, as it does when the host refuses
   */
  Optional<Login> renew(Login login) {
    return folder.signingOn(
        login.signIn().profile(),
        () ->
            logins
                .find(login.id())
                .flatMap(
                    current -> {
                      SignInResult result = signOnAgain(credentialsOf(current));
                      if (isUnreachable(result)) {
                        throw unreachable();
                      }
                      return result instanceof SignedIn again
                          ? logins.update(current.id(), again)
                          : Optional.empty();
                    }));
  }

  private SignInResult signOnAgain(HostSignIn stored) {
    SignInResult result = host.renew(stored);
    if (result instanceof Refused) {
      if (!isUnreachable(result)) {
        endLogins(stored);
      }
    } else if (stored.validUntil().isEmpty()) {
      attempts.change(stored.profile(), was -> was.signedOn(stored.system()));
    }
    return result;
  }

  /** The host has just refused stored credentials. It counts only a wrong password. */
  void refused(HostSignIn stored, Reason reason) {
    if (reason == Reason.WRONG_CREDENTIALS || reason == Reason.LAST_ATTEMPT) {
      attempts.change(
          stored.profile(),
          was -> {
            WrongPasswords wrong = was.plus(stored.system(), 1, clock.instant());
            return reason == Reason.LAST_ATTEMPT ? wrong.warned(stored.system()) : wrong;
          });
    }
    endLogins(stored);
    logIfLocked(stored.profile());
  }

  /** So that no instance sends these credentials again. */
  private void endLogins(HostSignIn refused) {
    logins.endAll(refused, "the IBM i no longer accepts the sign-in");
  }

  void trim() {
    attempts.trim();
  }

  private static boolean isUnreachable(SignInResult result) {
    return result instanceof Refused refused && refused.reason() == Reason.UNREACHABLE;
  }

  /** The host's own words could name it, and a stranger may read these. */
  private static SignInRefusal unreachable() {
    return SignInRefusal.of(Kind.UNREACHABLE, "The IBM i cannot be reached. Try again later.");
  }

  private static String words(Reason reason) {
    return reason.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
