package io.db2imcp.web.signin;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.client.ClientInformation;
import com.nimbusds.oauth2.sdk.client.ClientInformationResponse;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import io.db2imcp.signin.Sealer;
import io.db2imcp.signin.SignIns;
import java.net.URI;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;

/** Registers clients (RFC 7591), and recognises them afterwards. */
record OAuthClients(SignIns signIns, Redirects redirects) {
  static final List<ClientAuthenticationMethod> METHODS =
      List.of(
          ClientAuthenticationMethod.NONE,
          ClientAuthenticationMethod.CLIENT_SECRET_BASIC,
          ClientAuthenticationMethod.CLIENT_SECRET_POST);

  private static final int MAX_REDIRECTS = 10;

  /** The client's id holds them all, and must fit in a URL. */
  private static final int MAX_REDIRECT_CHARACTERS = 2000;

  private static final Sealer.Kind<OAuthClient> CLIENT =
      new Sealer.Kind<>("client", OAuthClient.class);
  private static final Sealer.Kind<ClientSecret> SECRET =
      new Sealer.Kind<>("client secret", ClientSecret.class);

  private record ClientSecret(String client) {}

  HTTPResponse register(SignInRequest request) {
    ClientMetadata asked;
    try {
      asked = ClientMetadata.parse(JSONObjectUtils.parse(request.json().toString()));
    } catch (ParseException e) {
      String error = e.getErrorObject() == null ? null : e.getErrorObject().getCode();
      return Replies.error(
          400,
          Objects.requireNonNullElse(error, "invalid_client_metadata"),
          String.valueOf(e.getMessage()));
    }
    Set<URI> uris = Objects.requireNonNullElse(asked.getRedirectionURIs(), Set.of());
    List<String> addresses = uris.stream().map(URI::toString).toList();
    if (addresses.isEmpty()
        || addresses.size() > MAX_REDIRECTS
        || String.join("", addresses).length() > MAX_REDIRECT_CHARACTERS) {
      return Replies.error(
          400, "invalid_redirect_uri", "Give 1 to 10 redirect_uris, of 2000 characters in all.");
    }
    for (String address : addresses) {
      if (!redirects.allows(address)) {
        return Replies.error(
            400,
            "invalid_redirect_uri",
            address + " is not on loopback, and MCP_OAUTH_REDIRECT_URIS does not list it.");
      }
    }
    ClientAuthenticationMethod method =
        Objects.requireNonNullElse(
            asked.getTokenEndpointAuthMethod(), ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
    if (!METHODS.contains(method)) {
      return Replies.error(
          400,
          "invalid_client_metadata",
          "The token_endpoint_auth_method must be one of " + METHODS + ".");
    }
    return registered(asked, addresses, method);
  }

  private HTTPResponse registered(
      ClientMetadata asked, List<String> addresses, ClientAuthenticationMethod method) {
    // The characters that are removed could reorder or hide the sign-in page's own words.
    String name = StringUtils.left(StringUtils.stripToEmpty(asked.getName()), 100);
    OAuthClient client =
        new OAuthClient(
            UUID.randomUUID().toString(),
            StringUtils.defaultIfBlank(name.replaceAll("\\p{C}", ""), "An MCP client"),
            addresses,
            !method.equals(ClientAuthenticationMethod.NONE),
            true);
    ClientMetadata granted = new ClientMetadata();
    granted.setName(client.name());
    granted.setRedirectionURIs(asked.getRedirectionURIs());
    granted.setTokenEndpointAuthMethod(method);
    granted.setResponseTypes(Set.of(ResponseType.CODE));
    granted.setGrantTypes(Set.of(GrantType.AUTHORIZATION_CODE, GrantType.REFRESH_TOKEN));
    Sealer sealer = signIns.sealer();
    Secret secret =
        client.confidential()
            ? new Secret(sealer.seal(SECRET, new ClientSecret(client.id())))
            : null;
    ClientID id = new ClientID(sealer.seal(CLIENT, client));
    return new ClientInformationResponse(
            new ClientInformation(id, Date.from(signIns.now()), granted, secret), true)
        .toHTTPResponse();
  }

  /** The client, with those of its addresses that the settings still allow. Empty if none is. */
  Optional<OAuthClient> find(String clientId, SignInRequest request) {
    if (clientId.equals(SignInRoutes.CONSOLE_CLIENT)) {
      // It keeps its token in a tab's memory, so a refresh token would only outlive the tab.
      return Optional.of(
          new OAuthClient(
              clientId, "The db2i-mcp console", List.of(request.baseUrl() + "/"), false, false));
    }
    return signIns
        .sealer()
        .open(CLIENT, clientId)
        .map(
            client ->
                new OAuthClient(
                    client.id(),
                    client.name(),
                    client.redirects().stream().filter(redirects::allows).toList(),
                    client.confidential(),
                    client.refreshes()))
        .filter(client -> !client.redirects().isEmpty());
  }

  boolean hasSecret(OAuthClient client, String secret) {
    return signIns.sealer().open(SECRET, secret).equals(Optional.of(new ClientSecret(client.id())));
  }
}
