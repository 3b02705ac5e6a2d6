package io.db2imcp.web;

import io.db2imcp.config.HttpSettings;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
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

  /**
   * The address by which attempts are counted. Each proxy adds the one that it saw to
   * X-Forwarded-For, so only that many entries at the end are not the caller's own words.
   */
  static String address(HttpServletRequest request, int trustedProxies) {
    String[] forwarded =
        StringUtils.split(
            String.join(",", Collections.list(request.getHeaders("X-Forwarded-For"))), ", ");
    String address =
        trustedProxies > 0 && forwarded.length >= trustedProxies
            ? forwarded[forwarded.length - trustedProxies]
            : request.getRemoteAddr();
    return network(StringUtils.left(HttpSettings.hostName(address), 45));
  }

  /** One IPv6 subscriber has a whole /64 network. */
  private static String network(String address) {
    if (!address.matches("[0-9a-f]*:[0-9a-f:]+")) {
      return address;
    }
    try {
      byte[] bytes = InetAddress.getByName("[" + address + "]").getAddress(); // No look-up.
      return bytes.length == 4
          ? InetAddress.getByAddress(bytes).getHostAddress()
          : InetAddress.getByAddress(Arrays.copyOf(Arrays.copyOf(bytes, 8), 16)).getHostAddress()
              + "/64";
    } catch (UnknownHostException malformed) {
      return address;
    }
  }
}
