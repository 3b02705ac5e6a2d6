package io.db2imcp.signin;

import org.jspecify.annotations.Nullable;

/**
 * What somebody gave in order to sign in.
 *
 * @param system null for the default system
 * @param library the default library that they chose; null for the system's
 */
public record Attempt(
    @Nullable String system,
    String user,
    String password,
    @Nullable String oneTimeCode,
    @Nullable String library,
    Origin origin) {

  /**
   * Where an attempt came from.
   *
   * @param method {@code password} or {@code oauth}, for the audit trail
   * @param encrypted whether nobody on the network can have read the request
   */
  public record Origin(
      String method,
      String address,
      boolean encrypted,
      @Nullable String clientId,
      @Nullable String clientName) {}

  @Override
  public String toString() {
    return "Attempt";
  }
}
