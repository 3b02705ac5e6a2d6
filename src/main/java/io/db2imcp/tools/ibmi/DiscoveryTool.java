package io.db2imcp.tools.ibmi;

import io.db2imcp.config.Settings;

/** One of the five tools that {@code IBMI_ENABLE_DEFAULT_TOOLS} switches on. */
interface DiscoveryTool<A extends Record, R extends Record & IbmResult> extends IbmTool<A, R> {
  @Override
  default boolean isOn(Settings settings) {
    return settings.ibm().discovery();
  }
}
