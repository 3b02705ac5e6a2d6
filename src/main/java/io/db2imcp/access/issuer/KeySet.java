package io.db2imcp.access.issuer;

import io.db2imcp.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.codec.binary.Base64;
import tools.jackson.databind.JsonNode;

/**
 * The keys that the issuer published at one moment.
 *
 * @param text PEM or a JSON Web Key Set. The same keys give the same text, since Liberty keeps
 *     every text that it is given
 */
record KeySet(String text, Set<String> ids) {
  static final KeySet EMPTY = of(List.of());

  /**
   * Takes each form that MicroProfile JWT allows: PEM, and one web key or a set, plain or in
   * Base64.
   *
   * @throws IOException for anything else, such as a proxy's error page
   */
  static KeySet parse(String fetched) throws IOException {
    int pem = fetched.indexOf("-----BEGIN");
    if (pem >= 0) {
      return new KeySet(fetched.substring(pem).strip(), Set.of());
    }
    JsonNode json =
        Json.treeOrMissing(
            Base64.isBase64(fetched)
                ? Base64.decodeBase64(fetched)
                : fetched.getBytes(StandardCharsets.UTF_8));
    if (json.path("keys").isArray()) {
      return of(json.get("keys").values());
    }
    if (json.has("kty")) {
      return of(List.of(json));
    }
    throw new IOException("The answer is neither a JSON Web Key Set nor a PEM key.");
  }

  private static KeySet of(Collection<JsonNode> published) {
    List<JsonNode> keys =
        published.stream()
            .filter(key -> key.path("use").asString("sig").equals("sig"))
            .sorted(Comparator.comparing(JsonNode::toString))
            .toList();
    return new KeySet(
        Json.MAPPER.writeValueAsString(Map.of("keys", keys)),
        keys.stream()
            .flatMap(key -> key.path("kid").stringValueOpt().stream())
            .collect(Collectors.toUnmodifiableSet()));
  }
}
