package io.db2imcp.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.Endpoints;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.Product;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SignInSettings;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells a client where to sign in (RFC 9728). It needs no token. */
@WebServlet(ResourceMetadata.PATH + "/*")
public class ResourceMetadata extends HttpServlet {
  static final String PATH = "/.well-known/oauth-protected-resource";
  private static final long serialVersionUID = 1L;

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  private record Document(
      String resource,
      @JsonProperty("resource_name") String name,
      @JsonProperty("authorization_servers") List<String> issuers,
      @JsonProperty("scopes_supported") List<String> scopes,
      @JsonProperty("bearer_methods_supported") List<String> bearerMethods) {}

  private final transient Settings settings;

  @Inject
  ResourceMetadata(Settings settings) {
    this.settings = settings;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    // The resource must be the URL from which the document's own was made (section 3.3).
    String path = Objects.requireNonNullElse(request.getPathInfo(), "");
    Document document =
        path.isEmpty() || settings.vocabularyAt(path) != null ? document(request, path) : null;
    if (document == null) {
      response.setStatus(404);
      return;
    }
    JsonBody.send(response, document);
  }

  private @Nullable Document document(HttpServletRequest request, String path) {
    String base = PublicUrl.of(request, settings.http());
    List<String> header = List.of("header");
    if (settings.auth() instanceof AuthSettings.Jwt jwt) {
      // With no query, since a provider knows the resource by one exact address.
      return new Document(base + path, Product.NAME, List.of(jwt.issuer()), jwt.scopes(), header);
    }
    if (settings.auth() instanceof SignInSettings signIn && signIn.oauth() != null) {
      return new Document(
          base + path + query(request), Product.NAME, List.of(base), List.of(), header);
    }
    return null;
  }

  /** Where the document for a request's endpoint is. */
  static String addressFor(HttpServletRequest request, HttpSettings http) {
    String path = request.getServletPath();
    String endpoint =
        path.equals(Endpoints.IBM) || path.equals(http.endpointPath()) ? path : Endpoints.MAIN;
    return PublicUrl.of(request, http) + PATH + endpoint;
  }

  /** A strict client compares the resource with its whole address, such as /mcp?budget=40000. */
  static String query(HttpServletRequest request) {
    String query = Objects.requireNonNullElse(request.getQueryString(), "");
    return query.matches("[\\w.~%&=,:+-]{1,500}") ? "?" + query : "";
  }
}
