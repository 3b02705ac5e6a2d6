package io.db2imcp.launcher;

import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingSource;

/** How clients reach the server. */
public enum Transport {
  HTTP,
  STDIO,
  BOTH;

  public static final String SETTING = "MCP_TRANSPORT";

  public static Transport read(SettingSource source) {
    return source
        .choice(source.firstSet(SETTING, "MCP_TRANSPORT_TYPE"), Transport.class)
        .orElse(HTTP);
  }

  public RunMode mode() {
    return RunMode.valueOf(name());
  }
}
