package io.db2imcp.access;

import io.db2imcp.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a verified token says of its bearer. */
public record Claims(JsonNode json) {
  public static final Claims NONE = new Claims(Json.MAPPER.missingNode());

  /**
   * A claim's value, or the members of a list. None if the claim is missing.
   *
   * @param name a claim, or else a path into one, such as {@code realm_access.roles}
   */
  public List<JsonNode> values(String name) {
    JsonNode value = json.path(name);
    if (value.isMissingNode()) {
      value = json;
      for (String step : name.split("\\.")) {
        value = value.path(step);
      }
    }
    if (value.isArray()) {
      return List.copyOf(value.values());
    }
    return value.isMissingNode() || value.isNull() ? List.of() : List.of(value);
  }

  /** The first of these claims that holds text. */
  public Optional<String> text(String... names) {
    return Stream.of(names).flatMap(name -> json.path(name).stringValueOpt().stream()).findFirst();
  }

  /** The OAuth client that the token was issued to, under each name that providers give it. */
  public @Nullable String clientId() {
    return text("client_id", "azp", "appid", "cid").orElse(null);
  }

  /** Providers write them as one text with blanks between, or as a list. */
  public Set<String> scopes() {
    return Stream.of("scope", "scp")
        .flatMap(name -> values(name).stream())
        .flatMap(scopes -> Stream.of(StringUtils.split(scopes.stringValue(""))))
        .collect(Collectors.toSet());
  }

  /**
   * Whether the token is for calling a server. An ID token only tells a client who has signed in.
   * No one claim marks it with every provider, so this looks for each sign that there is.
   */
  public boolean isAccessToken() {
    String kind = text("token_use", "typ").orElse("");
    if (kind.matches("(?i)access|bearer")) {
      return true;
    }
    return !kind.matches("(?i)id|refresh|offline|logout")
        && !json.has("at_hash")
        && !json.has("c_hash")
        && !(json.has("nonce") && scopes().isEmpty());
  }

  /** Claims are personal data, which no log should get by accident. */
  @Override
  public String toString() {
    return "Claims";
  }
}
