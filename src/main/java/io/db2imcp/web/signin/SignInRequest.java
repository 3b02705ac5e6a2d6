package io.db2imcp.web.signin;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import io.db2imcp.json.Json;
import io.db2imcp.signin.Attempt;
import io.db2imcp.signin.SignInRefusal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An HTTP request to a sign-in route.
 *
 * @param headers by their names in lower case
 * @param baseUrl the application's address as the caller knows it, which is also the OAuth issuer
 * @param address the caller's, beyond any proxy that is trusted
 * @param encrypted whether nobody on the network can have read it
 */
public record SignInRequest(
    String method,
    String path,
    String query,
    Map<String, String> headers,
    String body,
    String baseUrl,
    String address,
    boolean encrypted) {
  public static final int MAX_BODY = 32_768;

  /** The parameters of a query or a form. One that is given twice counts as absent. */
  record Parameters(Map<String, List<String>> all) {
    Optional<String> get(String name) {
      return Optional.ofNullable(all.get(name))
          .filter(values -> values.size() == 1)
          .map(values -> values.get(0))
          .filter(value -> !value.isEmpty());
    }

    @Override
    public String toString() {
      return all.keySet().toString();
    }
  }

  Optional<String> header(String name) {
    return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
  }

  Parameters queryParameters() {
    return parameters(query);
  }

  Parameters form() {
    return parameters(body);
  }

  private static Parameters parameters(String text) {
    try {
      return new Parameters(URLUtils.parseParameters(text));
    } catch (IllegalArgumentException e) {
      throw SignInRefusal.badRequest("The parameters are not URL-encoded correctly.");
    }
  }

  JsonNode json() {
    JsonNode json = Json.treeOrMissing(body.getBytes(StandardCharsets.UTF_8));
    if (!json.isObject()) {
      throw SignInRefusal.badRequest("The body must be a JSON object.");
    }
    return json;
  }

  Attempt.Origin origin(String signInMethod, @Nullable OAuthClient client) {
    return new Attempt.Origin(
        signInMethod,
        address,
        encrypted,
        client == null ? null : client.id(),
        client == null ? null : client.name());
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
