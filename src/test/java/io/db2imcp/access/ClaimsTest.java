package io.db2imcp.access;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {}                                  | true
      {typ: 'Bearer', nonce: 'n'}         | true
      {token_use: 'access'}               | true
      {scp: 'access', nonce: 'n'}         | true
      {typ: 'ID'}                         | false
      {typ: 'Refresh', scope: 'openid'}   | false
      {token_use: 'id'}                   | false
      {at_hash: 'x'}                      | false
      {c_hash: 'x'}                       | false
      {nonce: 'n', roles: ['sales']}      | false
      """)
  void otherKindsOfTokenAreToldFromAccessTokens(String claims, boolean access) {
    assertThat(new Claims(json(claims)).isAccessToken()).isEqualTo(access);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{scope: 'a  b', azp: 'app'}",
        "{scp: 'a b', appid: 'app'}",
        "{scp: ['a', 'b', 5], cid: 'app'}",
        "{scope: ['a', 'b'], client_id: 'app'}"
      })
  void scopesAndTheClientAreReadAsEachProviderWritesThem(String text) {
    Claims claims = new Claims(json(text));
    assertThat(claims.scopes()).containsExactlyInAnyOrder("a", "b");
    assertThat(claims.clientId()).isEqualTo("app");
  }
}
