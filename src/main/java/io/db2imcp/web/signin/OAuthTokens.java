package io.db2imcp.web.signin;

import io.db2imcp.signin.Sealer;
import java.time.Instant;

/** What the OAuth server seals, beside its clients and the access token. */
final class OAuthTokens {
  static final Sealer.Kind<Code> CODE = new Sealer.Kind<>("code", Code.class);
  static final Sealer.Kind<Refresh> REFRESH = new Sealer.Kind<>("refresh token", Refresh.class);

  /**
   * @param challenge PKCE's S256 digest of the verifier
   */
  record Code(String login, String redirect, String challenge) {}

  /**
   * @param exchanges the login's count when this was made
   */
  record Refresh(String login, int exchanges, Instant expires) {}

  private OAuthTokens() {}
}
