package io.db2imcp.systems.connection;

import io.db2imcp.failure.Failure;

/**
 * Whom a statement runs for, as the IBM i knows them.
 *
 * @param profile the user profile that signs on. Connections and cached catalog rows belong to it
 * @param callerKey tells this caller from the others, for their share of the system
 * @param clientUser what the IBM i is shown as CURRENT CLIENT_USERID
 */
public record HostIdentity(Profile profile, String callerKey, String clientUser) {
  /** An IBM i user profile. */
  public record Profile(String name) {
    /** The one that the data source is configured with. No real profile has an empty name. */
    public static final Profile SHARED = new Profile("");
  }

  /** A caller who is served under the data source's own profile. */
  public HostIdentity(String callerKey, String clientUser) {
    this(Profile.SHARED, callerKey, clientUser);
  }

  void requireSharedProfile() {
    if (!profile.equals(Profile.SHARED)) {
      throw new Failure(Failure.Kind.OTHER, "This system serves only its shared user profile.");
    }
  }
}
