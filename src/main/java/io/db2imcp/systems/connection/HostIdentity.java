package io.db2imcp.systems.connection;

import io.db2imcp.failure.Failure;
import io.db2imcp.sql.Names;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Whom a statement runs for, as the IBM i knows them.
 *
 * @param profile the user profile that signs on. Connections and cached catalog rows belong to it
 * @param callerKey tells this caller from the others, for their share of the system
 * @param clientUser what the IBM i is shown as CURRENT CLIENT_USERID
 */
public record HostIdentity(Profile profile, String callerKey, String clientUser, Purpose purpose) {
  /**
   * An IBM i user profile with its credential. The same name with another password is another
   * value, so a caller whose password has changed gets nothing that the new password opened.
   */
  public record Profile(String name, Credential credential) {
    /** The one that the data source is configured with. No real profile has an empty name. */
    public static final Profile SHARED = new Profile("", new Credential.Configured());

    private static final Pattern NAME = Pattern.compile("[A-Z$#@][A-Z0-9_$#@]{0,9}");

    /**
     * The one spelling of a name. Empty if no profile can have it, such as *CURRENT. National
     * CCSIDs show $, # and @ as other signs, and jt400 signs on with either spelling.
     */
    public static Optional<String> nameOf(String typed) {
      String folded = Names.fold(typed.strip());
      return Optional.of(StringUtils.replaceChars(folded, "¥Åİ£ÄÆÑ§ÐÖØÀŞ", "$$$####@@@@@@"))
          .filter(NAME.asMatchPredicate());
    }

    /** A national sign stands for $ in one CCSID and for # in another, so those count as equal. */
    boolean isShownAs(String shown) {
      return name.replaceAll("\\W", "#").equals(shown.replaceAll("[^\\w ]", "#"));
    }

    public boolean isShared() {
      return equals(SHARED);
    }
  }

  /** Why a connection is wanted. */
  public enum Purpose {
    /** Any open connection of the profile will do. */
    STATEMENT,
    /** To learn whether a stored credential still holds, which only a new sign-on shows. */
    RENEWAL,
    /** The same for a credential that its user has just typed, so it is tried in any case. */
    SIGN_IN
  }

  public HostIdentity(Profile profile, String callerKey, String clientUser) {
    this(profile, callerKey, clientUser, Purpose.STATEMENT);
  }

  /** A caller who is served under the data source's own profile. */
  public HostIdentity(String callerKey, String clientUser) {
    this(Profile.SHARED, callerKey, clientUser);
  }

  void requireSharedProfile() {
    if (!profile.isShared()) {
      throw new Failure(Failure.Kind.OTHER, "This system serves only its shared user profile.");
    }
  }
}
