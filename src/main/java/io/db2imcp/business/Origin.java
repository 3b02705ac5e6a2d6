package io.db2imcp.business;

import io.db2imcp.config.source.SettingException;

/** Where something is defined, for the operator's messages. Callers are not shown it. */
public record Origin(String file, int line) {
  /** A mistake here, which stops a start or a reload. */
  public SettingException error(String cause) {
    return new SettingException(this + ":", cause);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
