package io.db2imcp.config;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.util.Optional;

/**
 * Where the roles are.
 *
 * @param groupsClaim the claim that lists a caller's groups, or a path into one
 */
public record PolicySettings(String file, String groupsClaim) {
  public static final String FILE = "DB2I_POLICY";
  private static final String GROUPS_CLAIM = "MCP_AUTH_GROUPS_CLAIM";

  public static Optional<PolicySettings> read(SettingSource source) {
    return source
        .text(FILE)
        .map(file -> new PolicySettings(file, source.text(GROUPS_CLAIM).orElse("groups")));
  }

  /** Roles come from a token, so every caller must bring one. A command's server has no callers. */
  static void requireTokens(SettingSource source, AuthSettings auth) {
    RunMode mode = RunMode.read(source);
    if (read(source).isEmpty() || mode.isCommand()) {
      return;
    }
    if (mode != RunMode.HTTP) {
      throw new SettingException(
          FILE,
          "cannot be used with stdio, whose caller has no token and so no role. Serve HTTP alone.");
    }
    if (!(auth instanceof AuthSettings.Jwt || auth instanceof SignInSettings)) {
      throw new SettingException(
          FILE,
          "needs MCP_AUTH_MODE=jwt, required or ibmi, since roles come from the caller's groups.");
    }
  }
}
