package io.db2imcp.web.signin;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.config.SettingSource;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.signin.Attempt;
import io.db2imcp.signin.Login;
import io.db2imcp.signin.SignInRefusal;
import io.db2imcp.signin.SignIns;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import tools.jackson.databind.JsonNode;

/**
 * {@code POST /auth}: a user and password in JSON, for an access token.
 *
 * @param systems the default first
 */
record PasswordRoute(SignIns signIns, List<String> systems, SettingSource source) {
  private record Issued(
      @JsonProperty("access_token") String token,
      @JsonProperty("token_type") String type,
      @JsonProperty("expires_in") long seconds,
      @JsonProperty("expires_at") String end) {}

  HTTPResponse post(SignInRequest request) {
    JsonNode body = request.json();
    String system = system(text(body, "system"), text(body, "host"));
    String library = SystemSettings.read(source, system).defaultLibrary();
    if (text(body, "schema").filter(schema -> !schema.equalsIgnoreCase(library)).isPresent()) {
      // To ignore it would read another library's files under the same names.
      throw SignInRefusal.badRequest(
          "A sign-in cannot choose the default library. Leave out schema, and name the library in"
              + " each call.");
    }
    Duration longest = signIns.settings().tokenLifetime();
    Duration asked =
        number(body, "duration", Integer.MAX_VALUE).map(Duration::ofSeconds).orElse(longest);
    return issue(request, system, body, ObjectUtils.min(asked, longest));
  }

  HTTPResponse issue(
      SignInRequest request, String system, JsonNode credentials, Duration lifetime) {
    Attempt attempt =
        new Attempt(
            system,
            required(credentials, "username"),
            required(credentials, "password"),
            text(credentials, "code").orElse(null),
            request.origin("password", null));
    Login login = signIns.signIn(attempt, lifetime);
    return Replies.json(
        201,
        new Issued(
            signIns.accessToken(login, login.expires()),
            "Bearer",
            lifetime.toSeconds(),
            login.expires().truncatedTo(ChronoUnit.MILLIS).toString()));
  }

  /** A host only picks among the configured systems. It is never connected to or looked up. */
  String system(Optional<String> name, Optional<String> host) {
    return systems.stream()
        .filter(system -> name.map(system::equals).orElse(true))
        .filter(system -> host.map(given -> isAt(system, given)).orElse(true))
        .findFirst()
        .orElseThrow(
            () ->
                SignInRefusal.badRequest(
                    host.isPresent()
                        ? "The host is not one of this server's systems. A sign-in cannot name another."
                        : "This server has no system of that name."));
  }

  private boolean isAt(String system, String host) {
    return system.equalsIgnoreCase(host)
        || host.equalsIgnoreCase(source.text(SystemSettings.prefix(system) + "host").orElse(null));
  }

  static String required(JsonNode object, String field) {
    return text(object, field)
        .orElseThrow(() -> SignInRefusal.badRequest("The field " + field + " is required."));
  }

  static Optional<String> text(JsonNode object, String field) {
    if (object.hasNonNull(field) && !object.get(field).isString()) {
      throw SignInRefusal.badRequest("The field " + field + " must be a string.");
    }
    return object.path(field).stringValueOpt().filter(text -> !text.isEmpty());
  }

  static Optional<Integer> number(JsonNode object, String field, int max) {
    if (!object.hasNonNull(field)) {
      return Optional.empty();
    }
    JsonNode value = object.get(field);
    if (!value.isInt() || value.intValue() < 1 || value.intValue() > max) {
      throw SignInRefusal.badRequest(
          "The field %s must be a whole number from 1 to %d.".formatted(field, max));
    }
    return Optional.of(value.intValue());
  }
}
