package io.db2imcp.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.db2imcp.access.Caller;
import org.jspecify.annotations.Nullable;

/**
 * A request that was turned away before any tool. It holds nothing of a token.
 *
 * @param event {@code auth_failed} for status 401, else {@code request_refused}
 * @param route the servlet's path, without whatever follows it, such as a link's secret
 * @param identity known only if the caller's credentials were good
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RefusedRequest(
    String event,
    int status,
    String reason,
    String route,
    String ip,
    @Nullable String identity,
    @Nullable String subject,
    @Nullable String clientId,
    Client client) {
  private static final int MAX_ROUTE = 100;

  public static RefusedRequest of(
      int status,
      String reason,
      String route,
      String ip,
      @Nullable Caller caller,
      @Nullable String userAgent) {
    return new RefusedRequest(
        status == 401 ? "auth_failed" : "request_refused",
        status,
        reason,
        route.substring(0, Math.min(route.length(), MAX_ROUTE)),
        ip,
        caller == null ? null : caller.identity(),
        caller == null ? null : caller.subject(),
        caller == null ? null : caller.claims().clientId(),
        new Client(null, null, userAgent));
  }
}
