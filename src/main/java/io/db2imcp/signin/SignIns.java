package io.db2imcp.signin;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Claims;
import io.db2imcp.access.profile.HostSignIn;
import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.audit.SignInEvent;
import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.SignInSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.json.Json;
import io.db2imcp.signin.SignInRefusal.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.logging.Logger;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What every sign-in route shares: it turns a password into a {@link Login}, and an access token
 * into a {@link Caller}. Thread-safe.
 */
public final class SignIns implements AutoCloseable {
  /** How often {@link #maintain} must run. */
  public static final Duration MAINTENANCE = Duration.ofMinutes(5);

  private static final Logger LOG = Logger.getLogger(SignIns.class.getName());
  private static final Duration RENEW_AHEAD = MAINTENANCE.multipliedBy(4);
  private static final Sealer.Kind<AccessToken> ACCESS =
      new Sealer.Kind<>("access token", AccessToken.class);

  private record AccessToken(String login, Instant expires) {}

  private final SignInSettings settings;
  private final ProfileSignIn host;
  private final AuditLog audit;
  private final Clock clock;
  private final String groupsClaim;
  private final Sealer sealer;
  private final Path folder;
  private final Logins logins;
  private final PasswordGate gate;
  private final AddressAttempts addresses;

  public SignIns(
      SignInSettings settings,
      SettingSource source,
      ProfileSignIn host,
      AuditLog audit,
      Clock clock) {
    this.settings = settings;
    this.host = host;
    this.audit = audit;
    this.clock = clock;
    groupsClaim = PolicySettings.read(source).map(PolicySettings::groupsClaim).orElse("groups");
    sealer =
        new Sealer(
            Objects.requireNonNullElse(
                settings.secret(), UUID.randomUUID() + "" + UUID.randomUUID()));
    folder = Objects.requireNonNullElseGet(settings.stateFolder(), () -> temporaryFolder(sealer));
    StateFolder state = new StateFolder(folder);
    logins = new Logins(state, sealer, audit, clock, settings.maxLogins());
    gate = new PasswordGate(host, state, logins, settings.wrongPerProfile(), clock);
    addresses = new AddressAttempts(settings.wrongPerAddress(), clock);
    host.whenRefused(gate::refused);
    if (settings.secret() == null) {
      LOG.warning(
          "MCP_OAUTH_SECRET is not set, so a restart signs everybody out and forgets the wrong"
              + " passwords that were counted.");
    } else if (settings.stateFolder() == null) {
      LOG.warning(
          "Sign-ins are kept in the temporary folder %s. Name a lasting one in %s."
              .formatted(folder, SignInSettings.STATE_FOLDER));
    }
  }

  /** The same for all instances on a machine that have one user and one secret. */
  static Path temporaryFolder(Sealer sealer) {
    byte[] name = sealer.key("folder of " + System.getProperty("user.name"));
    return Path.of(
        System.getProperty("java.io.tmpdir"),
        "db2i-mcp-sign-in-" + HexFormat.of().formatHex(name, 0, 8));
  }

  /**
   * Checks a password, and records the outcome.
   *
   * @param lifetime how long the login lasts unless it is exchanged
   * @throws SignInRefusal for every outcome but success
   */
  public Login signIn(Attempt attempt, Duration lifetime) {
    String system = Objects.requireNonNullElse(attempt.system(), host.systems().get(0));
    String profile = ProfileSignIn.profileName(attempt.user()).orElse(null);
    Attempt.Origin origin = attempt.origin();
    Login login;
    try {
      requireEncrypted(origin.encrypted());
      if (!host.systems().contains(system)) {
        throw SignInRefusal.badRequest("This server has no system of that name.");
      }
      login =
          addresses.attempt(
              origin.address(),
              () -> {
                if (profile == null) {
                  throw SignInRefusal.wrong("no profile can have that name");
                }
                return logins.open(
                    gate.check(system, profile, attempt.password(), attempt.oneTimeCode()),
                    attempt,
                    lifetime);
              });
    } catch (SignInRefusal refusal) {
      String outcome =
          switch (refusal.kind().status()) {
            case 429 -> "rate_limited";
            case 503 -> "error";
            default -> "failure";
          };
      record(origin, profile, system, outcome, refusal.reason());
      throw refusal;
    }
    if (!record(origin, profile, system, SignInEvent.SUCCESS, null)) {
      logins.end(login, "the sign-in could not be recorded");
      throw SignInRefusal.busy();
    }
    return login;
  }

  public static void requireEncrypted(boolean encrypted) {
    if (!encrypted) {
      throw SignInRefusal.of(
          Kind.NOT_ENCRYPTED,
          "Passwords are taken only over TLS, on loopback, or behind a proxy with an https"
              + " MCP_PUBLIC_URL.");
    }
  }

  private boolean record(
      Attempt.Origin origin,
      @Nullable String profile,
      String system,
      String outcome,
      @Nullable String reason) {
    return audit.record(
        new SignInEvent(
            "sign_in",
            origin.method(),
            profile,
            host.systems().contains(system) ? system : null,
            origin.clientName(),
            origin.clientId(),
            origin.address(),
            outcome,
            reason));
  }

  /**
   * Signs on again with what the login holds.
   *
   * @return empty if the host refuses, which ends the login
   * @throws SignInRefusal if the host cannot be asked. The login is kept
   */
  public Optional<Login> renew(Login login) {
    return gate.renew(login);
  }

  /** It names the login and holds nothing else of it. */
  public String accessToken(Login login, Instant expires) {
    return sealer.seal(ACCESS, new AccessToken(login.id(), expires));
  }

  /** The login of an access token, even of one that has expired. */
  public Optional<Login> loginOf(String accessToken) {
    return sealer.open(ACCESS, accessToken).flatMap(token -> logins.find(token.login()));
  }

  /** Empty unless the token is good now. */
  public Optional<Caller> callerOf(String accessToken) {
    return sealer
        .open(ACCESS, accessToken)
        .filter(token -> token.expires().isAfter(clock.instant()))
        .flatMap(token -> logins.find(token.login()))
        .filter(login -> !gate.isRefused(login) && !endsWithin(login, Duration.ZERO))
        .map(this::caller);
  }

  private Caller caller(Login login) {
    HostSignIn signIn = login.signIn();
    String profile = signIn.profile();
    ObjectNode claims =
        Json.MAPPER
            .createObjectNode()
            .put("sub", profile)
            .put("preferred_username", profile)
            .put("system", signIn.system())
            .put("client_id", login.clientId());
    login.groups().forEach(claims.putArray(groupsClaim)::add);
    String key = "profile " + signIn.system() + " " + profile;
    return new Caller(profile, key, profile, new Claims(claims), signIn, login.library());
  }

  /** Removes what has expired, and renews each profile token before it ends. */
  public void maintain() {
    addresses.forgetIdle();
    gate.trim();
    for (Login login : logins.removeExpired()) {
      try {
        if (endsWithin(login, RENEW_AHEAD)) {
          gate.renew(login);
        }
      } catch (SignInRefusal later) {
        LOG.fine(() -> "A profile token could not be renewed yet: " + later.getMessage());
      }
    }
  }

  private boolean endsWithin(Login login, Duration span) {
    return login.signIn().validUntil().filter(clock.instant().plus(span)::isAfter).isPresent();
  }

  public SignInSettings settings() {
    return settings;
  }

  public Sealer sealer() {
    return sealer;
  }

  public Logins logins() {
    return logins;
  }

  public Instant now() {
    return clock.instant();
  }

  /** What was stored under a made-up secret is of no use to anybody afterwards. */
  @Override
  public void close() {
    if (settings.secret() == null) {
      try {
        FileUtils.deleteDirectory(folder.toFile());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
