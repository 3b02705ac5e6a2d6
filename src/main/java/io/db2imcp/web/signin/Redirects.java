package io.db2imcp.web.signin;

import io.db2imcp.config.HttpSettings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;

/**
 * Where a code may be sent.
 *
 * @param allowed exact addresses, or prefixes that end in {@code /*}. Loopback needs no entry
 */
record Redirects(List<String> allowed) {
  boolean allows(String address) {
    return plain(address)
        .filter(uri -> isLoopback(uri) || allowed.stream().anyMatch(entry -> covers(entry, uri)))
        .isPresent();
  }

  /**
   * They must be the same text. Only a loopback address that was registered with no port stands for
   * every port, since a desktop client listens wherever it can (RFC 8252, section 7.3).
   */
  static boolean matches(String registered, String asked) {
    return registered.equals(asked)
        || plain(asked)
            .filter(uri -> isLoopback(uri) && uri.getPort() > 0)
            .filter(uri -> registered.equals(asked.replaceFirst(":\\d+(?=[/?]|$)", "")))
            .isPresent();
  }

  private static boolean covers(String entry, URI uri) {
    if (!entry.endsWith("/*")) {
      return entry.equals(uri.toString());
    }
    // A browser or a server would resolve these, and so leave the prefix.
    boolean climbs = uri.getPath().contains("..") || uri.getPath().contains("\\");
    return !climbs && uri.toString().startsWith(entry.substring(0, entry.length() - 1));
  }

  private static boolean isLoopback(URI uri) {
    return uri.getScheme().matches("https?")
        && HttpSettings.isLoopback(HttpSettings.hostName(uri.getHost()));
  }

  /** As com.example.app:/callback, which has no host (RFC 8252, section 7.1). */
  private static boolean isOfAnApp(URI uri) {
    return !uri.isOpaque()
        && uri.getRawAuthority() == null
        && !uri.getScheme().matches("(?i)https?");
  }

  private static Optional<URI> plain(String address) {
    try {
      return Optional.of(new URI(address))
          .filter(uri -> uri.isAbsolute() && (uri.getHost() != null || isOfAnApp(uri)))
          .filter(uri -> uri.getRawUserInfo() == null && uri.getRawFragment() == null)
          .filter(uri -> uri.toASCIIString().equals(address));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
