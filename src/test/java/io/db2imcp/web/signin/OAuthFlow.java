package io.db2imcp.web.signin;

import static io.db2imcp.web.signin.Instance.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** A public client's steps. Pairs of name and value replace a good request's; null removes one. */
record OAuthFlow(Instance server, String clientId) {
  static final String REDIRECT = "http://127.0.0.1:7777/callback";

  /** The pair of RFC 7636, appendix B. */
  static final String VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";

  private static final String CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

  static OAuthFlow register(Instance server) {
    String body =
        "{\"client_name\":\"Agent <b>\",\"token_endpoint_auth_method\":\"none\",\"redirect_uris\":[\"%s\"]}"
            .formatted(REDIRECT);
    return new OAuthFlow(
        server, json(server.post("/oauth/register", body), 201).get("client_id").asString());
  }

  OAuthFlow at(Instance other) {
    return new OAuthFlow(other, clientId);
  }

  HTTPResponse authorize(String... changes) {
    Map<String, String> good =
        Map.of(
            "response_type",
            "code",
            "client_id",
            clientId,
            "redirect_uri",
            REDIRECT,
            "state",
            "a b&c",
            "code_challenge",
            CHALLENGE,
            "code_challenge_method",
            "S256");
    return server.get("/oauth/authorize", encoded(good, changes));
  }

  HTTPResponse submit(HTTPResponse page, String user, String password, String... changes) {
    String sealed = StringUtils.substringBetween(page.getBody(), "name=\"request\" value=\"", "\"");
    Map<String, String> form = Map.of("request", sealed, "username", user, "password", password);
    return server.post("/oauth/authorize", encoded(form, changes));
  }

  String code(String user, String password, String... changes) {
    return returned(submit(authorize(), user, password, changes), "code");
  }

  HTTPResponse redeem(String code, String... changes) {
    Map<String, String> good =
        Map.of(
            "grant_type", "authorization_code",
            "client_id", clientId,
            "code", code,
            "redirect_uri", REDIRECT,
            "code_verifier", VERIFIER);
    return server.post("/oauth/token", encoded(good, changes));
  }

  JsonNode tokens(String user, String password, String... changes) {
    return json(redeem(code(user, password, changes)), 200);
  }

  HTTPResponse refresh(JsonNode tokens, String... changes) {
    String token = tokens.get("refresh_token").asString();
    Map<String, String> good =
        Map.of("grant_type", "refresh_token", "client_id", clientId, "refresh_token", token);
    return server.post("/oauth/token", encoded(good, changes));
  }

  static String access(JsonNode tokens) {
    return tokens.get("access_token").asString();
  }

  /** A parameter of the address to which the browser is sent. */
  static String returned(HTTPResponse response, String name) {
    assertThat(response.getStatusCode()).as(response.getBody()).isEqualTo(303);
    return URLUtils.parseParameters(response.getLocation().getRawQuery()).get(name).get(0);
  }

  private static String encoded(Map<String, String> good, String... changes) {
    Map<String, List<String>> all = new HashMap<>();
    good.forEach((name, value) -> all.put(name, List.of(value)));
    for (int i = 0; i < changes.length; i += 2) {
      String value = changes[i + 1];
      all.compute(changes[i], (name, old) -> value == null ? null : List.of(value));
    }
    return URLUtils.serializeParameters(all);
  }
}
