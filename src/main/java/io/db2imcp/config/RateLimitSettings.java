package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.time.Duration;

/** How many calls each caller may make in a window. */
public record RateLimitSettings(boolean enabled, int maxCalls, Duration window) {
  public static RateLimitSettings read(SettingSource source) {
    return new RateLimitSettings(
        !RunMode.read(source).isCommand() && source.flag(name(source, "ENABLED"), true),
        source.integer(name(source, "MAX_REQUESTS"), 600, 1, 1_000_000_000),
        Duration.ofMillis(source.integer(name(source, "WINDOW_MS"), 60_000, 1, Integer.MAX_VALUE)));
  }

  /** The second spelling is that of IBM's server. */
  private static String name(SettingSource source, String suffix) {
    return source.firstSet("RATE_LIMIT_" + suffix, "MCP_RATE_LIMIT_" + suffix);
  }
}
