package io.db2imcp.web;

import io.db2imcp.testing.KeyServer;
import io.db2imcp.testing.Server;
import io.db2imcp.testing.Tokens;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jose4j.jwk.RsaJsonWebKey;

/** The demo for callers with signed tokens, under the example policy. It is started once. */
final class SignedInServer {
  /** A key that the issuer has at first, for a test to withdraw. */
  static final RsaJsonWebKey OLD_KEY = Tokens.newKey("old");

  static final KeyServer ISSUER = KeyServer.start().publish(Tokens.KEY, OLD_KEY);

  private static Server server;

  private SignedInServer() {}

  static synchronized Server get() {
    if (server == null) {
      Map<String, String> settings = new HashMap<>(Tokens.settings());
      settings.put("DB2I_POLICY", Path.of("liberty/policy.yaml").toAbsolutePath().toString());
      settings.put("MCP_AUTH_GROUPS_CLAIM", "realm_access.roles");
      settings.put("MCP_PUBLIC_URL", "https://mcp.example.com");
      settings.put("MCP_AUTH_REQUIRED_SCOPES", "db2i.read");
      settings.put("MP_JWT_VERIFY_PUBLICKEY_LOCATION", ISSUER.url());
      settings.put("MCP_CORS_ORIGINS", "https://chat.example.com");
      settings.put("EXPORT_REQUIRE_OWNER", "true");
      settings.put("DB2I_CONSOLE", "false");
      server = Server.start(settings);
    }
    return server;
  }

  /** The claims of a caller in Germany who is in these groups. The map can be changed. */
  static Map<String, Object> claims(String... groups) {
    return new HashMap<>(
        Map.of(
            "realm_access",
            Map.of("roles", List.of(groups)),
            "country",
            "DE",
            "scope",
            "profile db2i.read"));
  }

  /** Where the server really answers a link that names its public address. */
  static String localUrl(String link) {
    return get().url(URI.create(link).getPath());
  }
}
