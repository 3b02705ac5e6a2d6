package io.db2imcp.systems.connection;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the system says of one user profile.
 *
 * @param groups its group profile, then its supplemental groups
 * @param allObject whether it has *ALLOBJ itself, apart from its groups
 */
public record ProfileFacts(List<String> groups, boolean allObject) {
  public static final String SESSION_USER = "SELECT SESSION_USER FROM SYSIBM.SYSDUMMY1";

  /**
   * GROUP_PROFILE_ENTRIES would leave out, with no sign, a group that the user may not read. A
   * role's {@code deny} would then be lost.
   */
  public static final String SQL =
      "SELECT GROUP_PROFILE_NAME, SUPPLEMENTAL_GROUP_LIST, SPECIAL_AUTHORITIES"
          + " FROM QSYS2.USER_INFO WHERE AUTHORIZATION_NAME = ?";

  /** The count that the system compares with QMAXSIGN. */
  public static final String WRONG_PASSWORDS =
      "SELECT SIGN_ON_ATTEMPTS_NOT_VALID FROM QSYS2.USER_INFO WHERE AUTHORIZATION_NAME = ?";

  /** In the list, no blank follows a name of ten characters. */
  private static final Pattern GROUP = Pattern.compile("\\S{1,10}");

  /**
   * The connection's profile, spelt as the job's CCSID shows it.
   *
   * @param query prepared from {@link #SESSION_USER}
   */
  public static String sessionUser(PreparedStatement query) throws SQLException {
    try (ResultSet row = query.executeQuery()) {
      return row.next() ? text(row, 1).strip() : "";
    }
  }

  /**
   * @param query prepared from {@link #SQL}
   * @throws ProfileRefused if the connection's profile may not read that profile
   */
  public static ProfileFacts read(PreparedStatement query, String profile) throws SQLException {
    query.setString(1, profile);
    try (ResultSet row = query.executeQuery()) {
      if (!row.next()) {
        throw new ProfileRefused(
            "Your user profile may not read profile %s in QSYS2.USER_INFO, so its groups and authorities are unknown. An administrator must give it *OBJOPR and *READ to that *USRPRF."
                .formatted(profile));
      }
      List<String> groups =
          Stream.of(text(row, 1), text(row, 2))
              .flatMap(names -> GROUP.matcher(names).results())
              .map(MatchResult::group)
              .filter(name -> !name.equals("*NONE"))
              .toList();
      return new ProfileFacts(groups, text(row, 3).contains("*ALLOBJ"));
    }
  }

  private static String text(ResultSet row, int column) throws SQLException {
    return Objects.requireNonNullElse(row.getString(column), "");
  }
}
