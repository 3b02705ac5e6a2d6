package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The proxies that stand before the server and add to X-Forwarded-For. They are given either by
 * their count or by their addresses.
 */
public record TrustedProxies(int count, List<Subnet> subnets) {
  private static final String SETTING = "MCP_TRUST_PROXY";
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

  /** The names that mcp-server-db2i takes. */
  private static final Map<String, List<String>> NAMED =
      Map.of(
          "loopback", List.of("127.0.0.0/8", "::1"),
          "linklocal", List.of("169.254.0.0/16", "fe80::/10"),
          "uniquelocal", List.of("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"));

  /** The addresses that share their first bits with this one. */
  public record Subnet(InetAddress address, int bits) {
    boolean contains(InetAddress other) {
      return size(other) == size(address) && prefix(other).equals(prefix(address));
    }

    private BigInteger prefix(InetAddress of) {
      return new BigInteger(1, of.getAddress()).shiftRight(size(of) - bits);
    }
  }

  public static TrustedProxies read(SettingSource source) {
    String value = source.text(SETTING).orElse("false");
    if (value.matches("(?i)true|false|\\d{1,2}")) {
      return new TrustedProxies(
          NumberUtils.toInt(value, Boolean.parseBoolean(value) ? 1 : 0), List.of());
    }
    return new TrustedProxies(
        0, source.list(SETTING).stream().flatMap(TrustedProxies::named).toList());
  }

  private static Stream<Subnet> named(String entry) {
    return NAMED.getOrDefault(entry.toLowerCase(Locale.ROOT), List.of(entry)).stream()
        .map(TrustedProxies::subnet);
  }

  private static Subnet subnet(String entry) {
    String[] parts = entry.split("/", 2);
    return literal(parts[0])
        .map(ip -> new Subnet(ip, parts.length == 1 ? size(ip) : bits(parts[1])))
        .filter(subnet -> subnet.bits() > 0 && subnet.bits() <= size(subnet.address()))
        .orElseThrow(
            () ->
                SettingSource.invalid(
                    SETTING,
                    "true, false, the number of proxies, or their addresses, such as 10.0.0.0/8",
                    entry));
  }

  /** From a length such as 8, or a mask such as 255.0.0.0. Zero for anything else. */
  private static int bits(String text) {
    return literal(text)
        .map(mask -> new BigInteger(1, mask.getAddress()))
        .filter(
            mask ->
                mask.bitCount() + mask.getLowestSetBit() == Integer.SIZE
                    && mask.bitLength() == Integer.SIZE)
        .map(BigInteger::bitCount)
        .orElseGet(() -> NumberUtils.toInt(text));
  }

  /**
   * The nearest address that is not a trusted proxy's. Anything before it is the caller's own word.
   *
   * @param way those of X-Forwarded-For, and then the one that connected to this server
   */
  public String callerIn(List<String> way) {
    int at = way.size() - 1;
    if (count <= at) {
      at -= count;
    }
    while (at > 0 && isListed(way.get(at))) {
      at--;
    }
    return way.get(at);
  }

  private boolean isListed(String address) {
    return literal(address)
        .filter(ip -> subnets.stream().anyMatch(subnet -> subnet.contains(ip)))
        .isPresent();
  }

  /** Empty unless the text is an IPv4 or IPv6 address. No name is looked up. */
  public static Optional<InetAddress> literal(String text) {
    try {
      boolean version4 = text.matches(OCTET + "(\\." + OCTET + "){3}");
      return version4 || text.matches("\\p{XDigit}*:[\\p{XDigit}:.]+")
          ? Optional.of(InetAddress.getByName(version4 ? text : "[" + text + "]"))
          : Optional.empty();
    } catch (UnknownHostException malformed) {
      return Optional.empty();
    }
  }

  private static int size(InetAddress address) {
    return address.getAddress().length * Byte.SIZE;
  }
}
