package io.db2imcp.cli.command;

import io.db2imcp.access.issuer.KeyLocation;
import io.db2imcp.access.issuer.SigningKeys;
import io.db2imcp.admin.Check;
import io.db2imcp.config.source.SettingSource;
import java.io.IOException;
import java.util.Optional;

/** Fetches and parses the token issuer's public keys, as the server will. */
final class IssuerKeysCheck {
  private static final String NAME = "token issuer's keys";

  private static final String ALGORITHM = "MP_JWT_VERIFY_PUBLICKEY_ALGORITHM";

  private IssuerKeysCheck() {}

  /** Empty if no keys are set. */
  static Optional<Check> check(SettingSource source) {
    Optional<KeyLocation> location = KeyLocation.read(source);
    String algorithm = source.text(ALGORITHM).orElse("RS256");
    try {
      Optional<String> text =
          location.isPresent()
              ? Optional.of(location.get().fetch())
              : source.text("MP_JWT_VERIFY_PUBLICKEY");
      return text.map(keys -> judge(keys, algorithm));
    } catch (IOException | IllegalArgumentException e) {
      String advice =
          "They cannot be fetched. Check %s, the network, and whether the issuer's certificate needs %s.";
      return Optional.of(
          Check.fail(
              NAME, advice.formatted(KeyLocation.SETTING, KeyLocation.CA_FILE), e.toString()));
    }
  }

  private static Check judge(String text, String algorithm) {
    String type = SigningKeys.typeFor(algorithm);
    int usable = SigningKeys.in(text).suiting(algorithm).size();
    return usable > 0
        ? Check.ok(NAME, "%d %s for %s.".formatted(usable, usable == 1 ? "key" : "keys", algorithm))
        : Check.fail(
            NAME,
            "No %s signing key is there. Set %s to the issuer's jwks_uri or a PEM public key, and check %s."
                .formatted(type, KeyLocation.SETTING, ALGORITHM),
            null);
  }
}
