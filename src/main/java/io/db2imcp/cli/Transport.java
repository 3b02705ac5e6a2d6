package io.db2imcp.cli;

import io.db2imcp.config.SettingSource;

/** How clients reach the server. */
public enum Transport {
  HTTP,
  STDIO,
  BOTH;

  static final String SETTING = "MCP_TRANSPORT";

  public static Transport read(SettingSource source) {
    return source
        .choice(source.firstSet(SETTING, "MCP_TRANSPORT_TYPE"), Transport.class)
        .orElse(HTTP);
  }
}
