package io.db2imcp.access.issuer;

import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/**
 * Gives Liberty the keys that {@link IssuerKeys} holds, in place of their location. Liberty asks
 * MicroProfile Config at each request. Left to fetch the keys itself, it never drops one, and makes
 * every caller wait while a fetch hangs.
 */
public final class CurrentKeysConfig implements ConfigSource {
  private static final String KEYS = "mp.jwt.verify.publickey";
  private static final int ABOVE_EVERY_OTHER_SOURCE = 10_000;

  /** Static, because the service loader makes this source before any bean exists. */
  private static volatile Map<String, String> properties = Map.of();

  static void publish(KeySet keys) {
    properties =
        Map.of(KEYS, keys.text(), KEYS + ".location", ""); // An empty value hides the others.
  }

  @Override
  public Set<String> getPropertyNames() {
    return properties.keySet();
  }

  @Override
  public @Nullable String getValue(String name) {
    return properties.get(name);
  }

  @Override
  public int getOrdinal() {
    return ABOVE_EVERY_OTHER_SOURCE;
  }

  @Override
  public String getName() {
    return "db2i-mcp issuer keys";
  }
}
