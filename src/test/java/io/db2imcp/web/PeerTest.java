package io.db2imcp.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.TrustedProxies;
import io.db2imcp.config.source.SettingSource;
import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeerTest {
  private static HttpServletRequest request(String address, Map<String, String> headers) {
    return (HttpServletRequest)
        Proxy.newProxyInstance(
            PeerTest.class.getClassLoader(),
            new Class<?>[] {HttpServletRequest.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "getRemoteAddr" -> address;
                  case "getHeader" -> headers.get((String) arguments[0]);
                  case "getHeaders" ->
                      Collections.enumeration(
                          Stream.ofNullable(headers.get((String) arguments[0])).toList());
                  default -> null;
                });
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, localhost:9080,  ,      '',                      true",
    "127.0.0.1, localhost:9080,  https, '',                      false",
    "192.0.2.1, localhost:9080,  ,      '',                      false",
    "192.0.2.1, mcp.example.com, https, http://mcp.example.com,  false",
    "192.0.2.1, 10.0.0.5:9080,   https, https://mcp.example.com, true",
    "192.0.2.1, mcp.example.com, ,      https://mcp.example.com, true",
    "192.0.2.1, mcp.example.com, http,  https://mcp.example.com, false",
    "192.0.2.1, mcp.example.com:9080, , https://mcp.example.com, false"
  })
  void withoutTlsAPasswordNeedsLoopbackOrAnHttpsProxy(
      String address, String host, String forwardedScheme, String publicUrl, boolean taken) {
    Map<String, String> headers = new HashMap<>(Map.of("Host", host));
    headers.put("X-Forwarded-Proto", forwardedScheme);
    HttpSettings settings =
        HttpSettings.read(SettingSource.of(Map.of("MCP_PUBLIC_URL", publicUrl)));
    assertThat(Peer.isEncrypted(request(address, headers), settings)).isEqualTo(taken);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0                    | 192.0.2.7                      | 10.0.0.1
          1                    | claimed, 192.0.2.7:50123       | 192.0.2.7
          2                    | claimed, 192.0.2.7, 10.0.0.2   | 192.0.2.7
          2                    | 192.0.2.7                      | 10.0.0.1
          1                    | 2001:DB8:1:2:3:4:5:6           | 2001:db8:1:2:0:0:0:0/64
          true                 | claimed, ::ffff:192.0.2.7      | 192.0.2.7
          10.0.0.1             | 10.0.0.1, 192.0.2.7            | 192.0.2.7
          10.0.0.2             | 192.0.2.7                      | 10.0.0.1
          10.0.0.0/23          | 192.0.2.7, 10.0.2.0, 10.0.1.9  | 10.0.2.0
          Loopback,uniquelocal | 192.0.2.7, [fd00::1]:80, ::1   | 192.0.2.7
          10.0.0.0/8, ::/1     | 10.9.9.9, 999.0.0.1, 10.0.0.2  | 999.0.0.1
          10.0.0.0/8           | 10.9.9.9                       | 10.9.9.9
          """)
  void onlyWhatATrustedProxyWroteIsTheAddress(String trusted, String forwarded, String address) {
    TrustedProxies proxies =
        TrustedProxies.read(SettingSource.of(Map.of("MCP_TRUST_PROXY", trusted)));

    assertThat(Peer.address(request("10.0.0.1", Map.of("X-Forwarded-For", forwarded)), proxies))
        .isEqualTo(address);
  }
}
