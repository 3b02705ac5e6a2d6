package io.db2imcp.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * An attempt to sign in with a password, or the early end of a sign-in. It holds no secret.
 *
 * @param event {@code sign_in} or {@code sign_out}
 * @param identity null if what was typed cannot be the name of a profile
 * @param client the name that an OAuth client gave itself
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SignInEvent(
    String event,
    @Nullable String method,
    @Nullable String identity,
    @Nullable String system,
    @Nullable String client,
    @Nullable String clientId,
    @Nullable String ip,
    @Nullable String outcome,
    @Nullable String reason) {
  public static final String SUCCESS = "success";

  public static SignInEvent signOut(
      String profile, String system, @Nullable String clientId, String reason) {
    return new SignInEvent("sign_out", null, profile, system, null, clientId, null, null, reason);
  }
}
