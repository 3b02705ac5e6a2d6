package io.db2imcp.web;

import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.TrustedProxies;
import jakarta.servlet.http.HttpServletRequest;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Where a request came from, and by what way. */
final class Peer {
  private static final List<String> FORWARDING_HEADERS =
      List.of(
          "Forwarded",
          "X-Forwarded-For",
          "X-Forwarded-Host",
          "X-Forwarded-Proto",
          "X-Real-IP",
          "Via",
          "$WSRA");

  private Peer() {}

  /** On this machine, and not a proxy for somebody else. */
  static boolean isLocal(HttpServletRequest request) {
    return HttpSettings.isLoopback(HttpSettings.hostName(request.getRemoteAddr()))
        && HttpSettings.isLoopback(HttpSettings.hostName(BrowserChecks.hostHeader(request)))
        && !isForwarded(request);
  }

  private static boolean isForwarded(HttpServletRequest request) {
    return FORWARDING_HEADERS.stream().anyMatch(header -> request.getHeader(header) != null);
  }

  /** Whether it may carry a password. A header alone never makes it so. */
  static boolean isEncrypted(HttpServletRequest request, HttpSettings settings) {
    String forwardedScheme = request.getHeader("X-Forwarded-Proto");
    if (forwardedScheme != null && !forwardedScheme.matches("(?i)https\\b.*")) {
      return false;
    }
    if (request.getAttribute("jakarta.servlet.request.cipher_suite") != null || isLocal(request)) {
      return true;
    }
    // A proxy that only ends TLS adds no header, but passes the public name on.
    URI publicUrl = settings.publicUrl();
    return publicUrl != null
        && publicUrl.getScheme().equals("https")
        && (isForwarded(request)
            || publicUrl.getAuthority().equalsIgnoreCase(BrowserChecks.hostHeader(request)));
  }

  /** The address by which attempts are counted. */
  static String address(HttpServletRequest request, TrustedProxies proxies) {
    String forwarded = String.join(",", Collections.list(request.getHeaders("X-Forwarded-For")));
    String address =
        proxies.callerIn(
            Stream.of(StringUtils.split(forwarded + "," + request.getRemoteAddr(), ", "))
                .map(HttpSettings::hostName)
                .toList());
    return TrustedProxies.literal(address).map(Peer::network).orElse(StringUtils.left(address, 45));
  }

  /** One IPv6 subscriber has a whole /64 network. */
  private static String network(InetAddress address) {
    String text = address.getHostAddress();
    return address instanceof Inet6Address ? text.replaceFirst("(:\\w+){4}$", ":0:0:0:0/64") : text;
  }
}
