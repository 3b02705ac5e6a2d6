package io.db2imcp.systems.connection;

import java.util.Locale;

/** What the last attempt to use a system showed. */
public enum SystemState {
  NOT_CONTACTED,
  UP,
  DOWN,
  SIGN_ON_REFUSED;

  /** As results and logs write it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
