package io.db2imcp.access.profile;

import io.db2imcp.json.Json;
import io.db2imcp.systems.connection.Credential;
import io.db2imcp.systems.connection.HostIdentity;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that is needed to run a caller's statements under their own profile, on one system. */
public record HostSignIn(String system, String profile, Credential credential) {
  /** Exactly one of the password and the token is there. */
  private record Stored(
      String system, String profile, @Nullable String password, Credential.@Nullable Token token) {}

  public HostIdentity.Profile hostProfile() {
    return new HostIdentity.Profile(profile, credential);
  }

  /** When it must have been renewed. A password has no such time. */
  public Optional<Instant> validUntil() {
    return credential instanceof Credential.Token token
        ? Optional.of(token.expires())
        : Optional.empty();
  }

  /** The text holds the password in clear, so it must be encrypted before it is stored or sent. */
  public String encode() {
    return Json.MAPPER.writeValueAsString(
        credential instanceof Credential.Password password
            ? new Stored(system, profile, password.text(), null)
            : new Stored(system, profile, null, (Credential.Token) credential));
  }

  /**
   * @param encoded from {@link #encode}, of any instance
   */
  public static HostSignIn decode(String encoded) {
    Stored stored = Json.MAPPER.readValue(encoded, Stored.class);
    return new HostSignIn(
        stored.system(),
        stored.profile(),
        stored.password() != null
            ? new Credential.Password(stored.password())
            : Objects.requireNonNull(stored.token()));
  }
}
