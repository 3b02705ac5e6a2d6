package io.db2imcp.web.signin;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.nimbusds.common.contenttype.ContentType;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.json.Json;
import io.db2imcp.signin.SignInRefusal;

/** The JSON answers that the routes share. */
final class Replies {
  private record Problem(
      String error,
      @JsonProperty("error_description") String description,
      @JsonProperty("retry_after") @JsonInclude(JsonInclude.Include.NON_DEFAULT) long retryAfter) {}

  private Replies() {}

  static HTTPResponse json(int status, Object body) {
    HTTPResponse response = new HTTPResponse(status);
    response.setEntityContentType(ContentType.APPLICATION_JSON);
    response.setBody(Json.MAPPER.writeValueAsString(body));
    return response;
  }

  static HTTPResponse error(int status, String error, String description) {
    return json(status, new Problem(error, description, 0));
  }

  /**
   * @param whenUnavailable the error for status 503, which OAuth and {@code /auth} spell otherwise
   */
  static HTTPResponse refusal(SignInRefusal refusal, String whenUnavailable) {
    int status = refusal.kind().status();
    String error =
        switch (status) {
          case 400 -> "invalid_request";
          case 401 -> "invalid_credentials";
          case 403 -> "forbidden";
          case 429 -> "too_many_requests";
          default -> whenUnavailable;
        };
    return retryAfter(
        refusal, json(status, new Problem(error, refusal.getMessage(), refusal.retryAfter())));
  }

  static HTTPResponse retryAfter(SignInRefusal refusal, HTTPResponse response) {
    if (refusal.retryAfter() > 0) {
      response.setHeader("Retry-After", String.valueOf(refusal.retryAfter()));
    }
    return response;
  }
}
