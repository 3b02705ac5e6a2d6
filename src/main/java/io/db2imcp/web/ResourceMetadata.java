package io.db2imcp.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.Product;
import io.db2imcp.config.Settings;
import io.db2imcp.json.Json;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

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
    if (!(settings.auth() instanceof AuthSettings.Jwt jwt)
        || (!path.isEmpty() && settings.vocabularyAt(path) == null)) {
      response.setStatus(404);
      return;
    }
    Document document =
        new Document(
            PublicUrl.of(request, settings.http()) + path,
            Product.NAME,
            List.of(jwt.issuer()),
            jwt.scopes(),
            List.of("header"));
    response.setContentType("application/json");
    response.getOutputStream().write(Json.MAPPER.writeValueAsBytes(document));
  }
}
