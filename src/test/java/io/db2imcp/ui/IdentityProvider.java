package io.db2imcp.ui;

import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.db2imcp.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** A company's provider, on an origin of its own, at which the user is already signed in. */
final class IdentityProvider implements AutoCloseable {
  private final HttpServer server;
  private final Supplier<String> token;
  private volatile Map<String, String> asked = Map.of();

  IdentityProvider(Supplier<String> token) throws IOException {
    this.token = token;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/realm/.well-known/openid-configuration", this::describe);
    server.createContext("/realm/authorize", this::authorize);
    server.createContext("/realm/token", this::exchange);
    server.start();
  }

  String issuer() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/realm";
  }

  /** The parameters of the last authorization request. */
  Map<String, String> asked() {
    return asked;
  }

  private void describe(HttpExchange exchange) throws IOException {
    answer(
        exchange,
        200,
        Map.of(
            "issuer", issuer(),
            "authorization_endpoint", issuer() + "/authorize",
            "token_endpoint", issuer() + "/token"));
  }

  private void authorize(HttpExchange exchange) throws IOException {
    asked = parameters(exchange.getRequestURI().getRawQuery());
    String back = asked.get("redirect_uri") + "?code=the-code&state=" + asked.get("state");
    exchange.getResponseHeaders().set("Location", back);
    answer(exchange, 303, Map.of());
  }

  private void exchange(HttpExchange exchange) throws IOException {
    Map<String, String> form =
        parameters(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
    CodeVerifier verifier = new CodeVerifier(form.get("code_verifier"));
    String challenge = CodeChallenge.compute(CodeChallengeMethod.S256, verifier).getValue();
    if (form.get("code").equals("the-code") && challenge.equals(asked.get("code_challenge"))) {
      answer(exchange, 200, Map.of("access_token", token.get(), "token_type", "Bearer"));
    } else {
      answer(exchange, 400, Map.of("error", "invalid_grant"));
    }
  }

  private static Map<String, String> parameters(String text) {
    Map<String, String> parameters = new HashMap<>();
    URLUtils.parseParameters(text).forEach((name, values) -> parameters.put(name, values.get(0)));
    return parameters;
  }

  private static void answer(HttpExchange exchange, int status, Map<String, String> body)
      throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Access-Control-Allow-Origin", "*");
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(Json.MAPPER.writeValueAsBytes(body));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
