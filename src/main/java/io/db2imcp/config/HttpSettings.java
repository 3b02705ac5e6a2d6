package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.net.URI;
import java.net.URL;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens, and under which names it may be reached.
 *
 * @param allowedHosts lower case and without ports, beside the loopback names; or {@code *}
 * @param allowedOrigins lower case, beside the server's own; or {@code *}
 * @param publicUrl with no trailing slash
 * @param endpointPath a further path for what /mcp serves
 */
public record HttpSettings(
    String bindAddress,
    int port,
    boolean tls,
    Set<String> allowedHosts,
    Set<String> allowedOrigins,
    @Nullable URI publicUrl,
    String endpointPath) {
  private static final String HOST = "(\\[[0-9a-fA-F:.]+]|[\\w.-]+)(:\\d{1,5})?";

  private static final String URL = "https?://" + HOST + "(/[\\w.~-]+)*/?";
  private static final String ORIGIN = "[\\w+.-]+://" + HOST + "/?";
  private static final Pattern AUTHORITY = Pattern.compile(HOST);
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|::1|(0:){7}1");

  public static HttpSettings read(SettingSource source) {
    boolean open = !RunMode.read(source).isPrivate();
    String bindAddress = source.text("MCP_HTTP_HOST").filter(host -> open).orElse("127.0.0.1");
    URI publicUrl =
        source
            .text("MCP_PUBLIC_URL", URL, "a URL like https://mcp.example.com")
            .map(url -> URI.create(url.replaceFirst("/$", "")))
            .orElse(null);
    Set<String> hosts = new HashSet<>();
    source
        .list("MCP_ALLOWED_HOSTS", "\\*|" + HOST, "* or a list of host names")
        .forEach(h -> hosts.add(hostName(h)));
    if (!bindAddress.equals("*")) {
      hosts.add(hostName(bindAddress));
    }
    if (publicUrl != null) {
      hosts.add(hostName(publicUrl.getAuthority()));
    }
    String origins = source.firstSet("MCP_CORS_ORIGINS", "MCP_ALLOWED_ORIGINS");
    return new HttpSettings(
        bindAddress,
        source.integer(open ? "MCP_HTTP_PORT" : PrivateAccess.PORT, 9080, 1, 65_535),
        open && source.flag("MCP_TLS_ENABLED", false),
        Set.copyOf(hosts),
        source
            .list(origins, "\\*|" + ORIGIN, "* or a list of origins like https://example.com")
            .stream()
            .map(origin -> origin.toLowerCase(Locale.ROOT).replaceFirst("/$", ""))
            .collect(Collectors.toUnmodifiableSet()),
        publicUrl,
        endpointPath(source));
  }

  private static String endpointPath(SettingSource source) {
    String setting = "MCP_HTTP_ENDPOINT_PATH";
    String path = source.text(setting).orElse(Endpoints.MAIN);
    if (!path.matches("(/[\\w-]+)+")
        || path.matches("/(ibmi|commands|exports|console|healthz?|metrics)(/.*)?")) {
      throw SettingSource.invalid(
          setting, "a path such as /mcp that is not one of the server's other routes", path);
    }
    return path;
  }

  public boolean isWildcard() {
    return List.of("*", "0.0.0.0", "::").contains(bindAddress);
  }

  /** Where a client on this machine finds the server. */
  public String localUrl() {
    String host = isWildcard() ? "localhost" : hostName(bindAddress);
    return (tls ? "https://" : "http://")
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + port;
  }

  /** The name in a Host header: without its port, and an IPv6 address without its brackets. */
  public static String hostName(String authority) {
    String name = authority.toLowerCase(Locale.ROOT);
    Matcher parts = AUTHORITY.matcher(name);
    return parts.matches() ? StringUtils.strip(parts.group(1), "[]") : name;
  }

  /** By its spelling alone: a name that merely resolves to loopback is how DNS rebinding works. */
  public static boolean isLoopback(String hostName) {
    return LOOPBACK.matcher(hostName).matches();
  }
}
