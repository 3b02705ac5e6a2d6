package io.db2imcp.web.signin;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import java.net.URI;
import java.util.List;

/** Describes the OAuth server to its clients (RFC 8414). */
record OAuthMetadata(boolean refreshes) {
  HTTPResponse get(SignInRequest request) {
    return Replies.json(200, document(request.baseUrl()).toJSONObject());
  }

  /**
   * For an issuer with a path, every other place where MCP clients look lies outside this
   * application. They demand OpenID's fields there, which say that no ID token is ever signed.
   */
  HTTPResponse getAsOpenId(SignInRequest request) {
    AuthorizationServerMetadata document = document(request.baseUrl());
    document.setJWKSetURI(URI.create(request.baseUrl() + SignInRoutes.KEYS));
    document.setCustomParameter("subject_types_supported", List.of("public"));
    document.setCustomParameter("id_token_signing_alg_values_supported", List.of());
    return Replies.json(200, document.toJSONObject());
  }

  private AuthorizationServerMetadata document(String issuer) {
    AuthorizationServerMetadata document = new AuthorizationServerMetadata(new Issuer(issuer));
    document.setAuthorizationEndpointURI(URI.create(issuer + SignInRoutes.AUTHORIZE));
    document.setTokenEndpointURI(URI.create(issuer + SignInRoutes.TOKEN));
    document.setRegistrationEndpointURI(URI.create(issuer + SignInRoutes.REGISTER));
    document.setRevocationEndpointURI(URI.create(issuer + SignInRoutes.REVOKE));
    document.setResponseTypes(List.of(ResponseType.CODE));
    document.setResponseModes(List.of(ResponseMode.QUERY));
    document.setGrantTypes(
        refreshes
            ? List.of(GrantType.AUTHORIZATION_CODE, GrantType.REFRESH_TOKEN)
            : List.of(GrantType.AUTHORIZATION_CODE));
    document.setCodeChallengeMethods(List.of(CodeChallengeMethod.S256));
    document.setTokenEndpointAuthMethods(OAuthClients.METHODS);
    document.setRevocationEndpointAuthMethods(OAuthClients.METHODS);
    document.setSupportsAuthorizationResponseIssuerParam(true);
    return document;
  }
}
