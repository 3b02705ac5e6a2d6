package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.util.Optional;

/**
 * How the launcher reaches the server that it has started, whatever the other callers need. Only
 * the launcher sets this, to a token that it made up and that never leaves its process.
 */
public record PrivateAccess(String token, RunMode mode) {
  public static final String TOKEN = "db2i.private.token";
  public static final String MODE = "db2i.private.mode";
  public static final String PORT = "db2i.private.port";
  public static final String HEADER = "Db2i-Private-Token";

  /** The name under which the launcher's calls are recorded. */
  public String identity() {
    return mode.isCommand() ? "command" : "stdio";
  }

  static Optional<PrivateAccess> read(SettingSource source) {
    return source
        .choice(MODE, RunMode.class)
        .flatMap(mode -> source.text(TOKEN).map(token -> new PrivateAccess(token, mode)));
  }

  @Override
  public String toString() {
    return mode.toString();
  }
}
