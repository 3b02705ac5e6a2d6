package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;

/**
 * Which pages are offered.
 *
 * @param resultView whether clients are offered a page that shows rows as a grid and a chart
 * @param console whether a browser is served the console
 */
public record UiSettings(boolean resultView, boolean console) {
  public static UiSettings read(SettingSource source) {
    return new UiSettings(source.flag("MCP_UI_ENABLED", true), source.flag("DB2I_CONSOLE", true));
  }
}
