package io.db2imcp.systems.connection;

/** What the last attempt to use a system showed. */
public enum SystemState {
  NOT_CONTACTED,
  UP,
  DOWN,
  SIGN_ON_REFUSED
}
