package io.db2imcp.access.profile;

import io.db2imcp.access.profile.SignInResult.Reason;
import io.db2imcp.access.profile.SignInResult.Refused;
import io.db2imcp.access.profile.SignInResult.SignedIn;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SignInSettings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.failure.Failure;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.scheduling.Uptime;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.Systems;
import io.db2imcp.systems.connection.Credential;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.connection.HostIdentity.Purpose;
import io.db2imcp.systems.connection.ProfileRefused;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Has a system check a user's credentials. It does not limit wrong attempts: whoever takes them
 * from the network must. Thread-safe.
 */
@Singleton
public class ProfileSignIn {
  private static final Logger LOG = Logger.getLogger(ProfileSignIn.class.getName());
  private static final int LONGEST_PASSWORD = 128;
  private static final int LONGEST_CODE = 64;
  private static final int CODE_ANSWER_SECONDS = 10;
  private static final String WRONG = "The user name, password or one-time code is wrong.";

  /** Whether a system takes one-time codes, and when it was asked. */
  private record CodeAnswer(CompletableFuture<Boolean> takes, Duration asked) {}

  private final SettingSource source;
  private final Db2System byDefault;
  private final List<Db2System> systems;
  private final Scheduler scheduler;
  private final Uptime uptime;
  private final Map<Db2System, CodeAnswer> codeAnswers = new ConcurrentHashMap<>();

  @Inject
  ProfileSignIn(Systems all, Settings settings, Scheduler scheduler, Uptime uptime) {
    this.scheduler = scheduler;
    this.uptime = uptime;
    source = settings.source();
    byDefault = all.all().get(0);
    List<String> allowed =
        settings.auth() instanceof SignInSettings own ? own.allowedHosts() : List.of();
    systems =
        all.all().stream()
            .filter(
                system ->
                    allowed.isEmpty()
                        || allowed.stream().anyMatch(host -> isAt(system.name(), host)))
            .toList();
    if (systems.isEmpty()) {
      throw new SettingException(
          SignInSettings.ALLOWED_HOSTS, "lists the host of no system, so nobody could sign in.");
    }
  }

  /** The name as the system spells it. Empty if no profile can have it. */
  public static Optional<String> profileName(String typed) {
    return HostIdentity.Profile.nameOf(typed);
  }

  /** The names of the systems that take a sign-in, the default first. */
  public List<String> systems() {
    return systems.stream().map(Db2System::name).toList();
  }

  /** Empty if it takes no sign-in. */
  public Optional<String> defaultSystem() {
    return find(byDefault.name()).map(Db2System::name);
  }

  /** Whether this is the system's host or its name. Nothing is looked up. */
  public final boolean isAt(String system, String host) {
    return Stream.concat(
            Stream.of(system), source.text(SystemSettings.prefix(system) + "host").stream())
        .anyMatch(
            own -> StringUtils.strip(own, ".").equalsIgnoreCase(StringUtils.strip(host, ". ")));
  }

  /** False as well for a system that is unknown or cannot be asked. */
  public boolean takesOneTimeCode(String system) {
    return find(system)
        .map(host -> codeAnswers.compute(host, this::current).takes())
        .map(
            takes ->
                takes
                    .exceptionally(failed -> false)
                    .completeOnTimeout(false, CODE_ANSWER_SECONDS, TimeUnit.SECONDS)
                    .join())
        .orElse(false);
  }

  /** Anybody may open the sign-in page, so that must not reach the host each time. */
  private CodeAnswer current(Db2System host, @Nullable CodeAnswer last) {
    if (last != null) {
      Duration kept = Duration.ofMinutes(last.takes().isCompletedExceptionally() ? 1 : 60);
      if (!last.takes().isDone() || uptime.now().minus(last.asked()).compareTo(kept) < 0) {
        return last;
      }
    }
    return new CodeAnswer(scheduler.supply(host.tokens()::takesOneTimeCode), uptime.now());
  }

  /** Makes one attempt at most. */
  public SignInResult signIn(
      String system, String user, String password, @Nullable String oneTimeCode) {
    return on(
        system,
        host -> {
          Optional<String> profile = profileName(user);
          String code = StringUtils.deleteWhitespace(StringUtils.defaultString(oneTimeCode));
          // On the IBM i itself, jt400 takes such a password to mean the server's own profile.
          if (profile.isEmpty()
              || password.isBlank()
              || password.startsWith("*")
              || password.length() > LONGEST_PASSWORD
              || code.length() > LONGEST_CODE) {
            return new Refused(Reason.WRONG_CREDENTIALS, WRONG);
          }
          // A code works once, so every later connection needs the token that it was spent on.
          Credential credential =
              code.isEmpty()
                  ? new Credential.Password(password)
                  : host.tokens().exchange(profile.get(), password, code);
          HostSignIn signIn = new HostSignIn(system, profile.get(), credential);
          return new SignedIn(signIn, host.signOn(signIn.hostProfile(), Purpose.SIGN_IN));
        });
  }

  /** Signs on again, unless the host has refused this credential before. */
  public SignInResult renew(HostSignIn signIn) {
    return on(
        signIn.system(),
        host -> {
          HostSignIn renewed =
              signIn.credential() instanceof Credential.Token token
                  ? new HostSignIn(host.name(), signIn.profile(), host.tokens().renew(token))
                  : signIn;
          return new SignedIn(renewed, host.signOn(renewed.hostProfile(), Purpose.RENEWAL));
        });
  }

  /** Whether the system shows that its own count for the profile is zero. False if it cannot. */
  public boolean countsNoWrongPassword(String system, String profile) {
    try {
      return find(system).map(host -> host.countsNoWrongPassword(profile)).orElse(false);
    } catch (Failure failure) {
      LOG.fine(() -> "The count of wrong passwords could not be read. " + failure.getMessage());
      return false;
    }
  }

  /** Whether the host has refused it since it was given. No system is asked. */
  public boolean isRefused(HostSignIn signIn) {
    return find(signIn.system()).map(host -> host.hasRefused(signIn.hostProfile())).orElse(true);
  }

  /** Has a credential tried again if it was refused here before it signed on at that time. */
  public void signedOnAt(HostSignIn signIn, Instant time) {
    find(signIn.system()).ifPresent(host -> host.signedOnAt(signIn.hostProfile(), time));
  }

  /** The one listener is told of the attempt in which a host refuses a stored credential. */
  public void whenRefused(BiConsumer<HostSignIn, Reason> listener) {
    for (Db2System host : systems) {
      host.whenRefused(
          (profile, refused) ->
              listener.accept(
                  new HostSignIn(host.name(), profile.name(), profile.credential()),
                  resultOf(refused).reason()));
    }
  }

  private Optional<Db2System> find(String name) {
    return systems.stream().filter(system -> system.name().equals(name)).findFirst();
  }

  private SignInResult on(String system, Function<Db2System, SignInResult> attempt) {
    try {
      return find(system)
          .map(attempt)
          .orElseGet(() -> new Refused(Reason.UNKNOWN_SYSTEM, "There is no such system."));
    } catch (ProfileRefused refused) {
      return resultOf(refused);
    } catch (Failure failure) {
      // Its text may name the host, which is not for somebody who has not signed in.
      LOG.warning("A sign-in could not be checked. " + failure.getMessage());
      return new Refused(
          Reason.UNREACHABLE,
          "System \"%s\" cannot check a sign-in now. Try again shortly.".formatted(system));
    }
  }

  private static Refused resultOf(ProfileRefused refused) {
    return switch (refused.reason()) {
      case WRONG -> new Refused(Reason.WRONG_CREDENTIALS, WRONG);
      case LAST_ATTEMPT -> new Refused(Reason.LAST_ATTEMPT, WRONG);
      case TOKEN -> new Refused(Reason.EXPIRED, "The sign-in has expired. Sign in again.");
      case EXPIRED ->
          new Refused(
              Reason.EXPIRED, "The password has expired. Change it on the IBM i, then sign in.");
      case DISABLED ->
          new Refused(
              Reason.DISABLED, "The user profile is disabled. An administrator must enable it.");
      case OTHER -> new Refused(Reason.DENIED, refused.getMessage());
    };
  }
}
