package io.db2imcp.web.signin;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.access.profile.ProfileSignIn;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.signin.Attempt;
import io.db2imcp.signin.Login;
import io.db2imcp.signin.SignInRefusal;
import io.db2imcp.signin.SignIns;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code POST /auth}: a user and password in JSON, for an access token. */
record PasswordRoute(SignIns signIns, ProfileSignIn hosts) {
  private record Issued(
      @JsonProperty("access_token") String token,
      @JsonProperty("token_type") String type,
      @JsonProperty("expires_in") long seconds,
      @JsonProperty("expires_at") String end) {}

  HTTPResponse post(SignInRequest request) {
    JsonNode body = request.json();
    String system = system(text(body, "system"), text(body, "host"));
    String library =
        text(body, "schema")
            .filter(name -> !name.isBlank())
            .map(PasswordRoute::library)
            .orElse(null);
    Duration longest = signIns.settings().tokenLifetime();
    Duration asked =
        number(body, "duration", Integer.MAX_VALUE).map(Duration::ofSeconds).orElse(longest);
    return issue(request, system, body, library, ObjectUtils.min(asked, longest));
  }

  private static String library(String schema) {
    return SystemSettings.libraryName(schema.strip())
        .orElseThrow(
            () -> SignInRefusal.badRequest("The field schema must be the name of one library."));
  }

  HTTPResponse issue(
      SignInRequest request,
      String system,
      JsonNode credentials,
      @Nullable String library,
      Duration lifetime) {
    Attempt attempt =
        new Attempt(
            system,
            required(credentials, "username"),
            required(credentials, "password"),
            text(credentials, "code").orElse(null),
            library,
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
    if (name.isEmpty() && host.isEmpty()) {
      return hosts
          .defaultSystem()
          .orElseThrow(
              () ->
                  SignInRefusal.badRequest(
                      "The default system takes no sign-in. Name another in the field system."));
    }
    return hosts.systems().stream()
        .filter(system -> name.map(system::equals).orElse(true))
        .filter(system -> host.map(given -> hosts.isAt(system, given)).orElse(true))
        .findFirst()
        .orElseThrow(
            () ->
                SignInRefusal.badRequest(
                    host.isPresent()
                        ? "The host is not one of this server's systems. A sign-in cannot name another."
                        : "This server has no system of that name."));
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
    // A script may write 3600.0.
    if (!value.isNumber()
        || !value.canConvertToExactIntegral()
        || !value.canConvertToInt()
        || value.intValue() < 1
        || value.intValue() > max) {
      throw SignInRefusal.badRequest(
          "The field %s must be a whole number from 1 to %d.".formatted(field, max));
    }
    return Optional.of(value.intValue());
  }
}
