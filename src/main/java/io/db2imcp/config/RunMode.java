package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;

/**
 * What a server was started for. The readers of the settings ask it, so that a server for a command
 * can run beside the real one, with the same settings.
 */
public enum RunMode {
  /**
   * Serves callers over HTTP. This is the only mode of a server that the launcher did not start.
   */
  HTTP,
  /** Serves one desktop client, whose messages the launcher carries. */
  STDIO,
  /** Serves both of the above. */
  BOTH,
  /** Does the work of {@code draft} or {@code policy explain}. */
  COMMAND,
  /** Does the work of {@code doctor}, with one connection to each system. */
  DOCTOR,
  /**
   * Does the work of {@code validate-tools}, whichever tools and vocabulary the settings select.
   */
  VALIDATE;

  public static RunMode read(SettingSource source) {
    return PrivateAccess.read(source).map(PrivateAccess::mode).orElse(HTTP);
  }

  /** A command's server has no audit log, exports, rate limit, spans or log folder. */
  public boolean isCommand() {
    return this == COMMAND || this == DOCTOR || this == VALIDATE;
  }

  /** A private server listens on a spare loopback port, and admits only its launcher. */
  public boolean isPrivate() {
    return this != HTTP && this != BOTH;
  }
}
