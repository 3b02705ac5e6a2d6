package io.db2imcp.demo.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A user or group profile.
 *
 * @param groups the group profile, then the supplemental groups
 * @param excluded each LIBRARY or LIBRARY.FILE that it has no authority to
 */
public record UserProfile(
    String name, List<String> groups, boolean allObject, List<String> excluded, State state) {
  /** What a sign-on meets. */
  public enum State {
    ENABLED,
    PASSWORD_EXPIRED,
    DISABLED,
    NEEDS_CODE,
    NO_PASSWORD
  }

  public static final String ONE_TIME_CODE = "123456";

  private static final List<String> NO_PAYROLL = List.of("PAYROLL");

  public static final List<UserProfile> SAMPLES =
      List.of(
          user("DEMO", State.NO_PASSWORD, List.of(), "CLERKS"),
          user("ALICE", State.ENABLED, NO_PAYROLL, "SALES"),
          user("BOB", State.ENABLED, List.of(), "FINANCE", "SALES"),
          user("CAROL", State.ENABLED, List.of("SALES"), "HR"),
          user("DAVE", State.PASSWORD_EXPIRED, NO_PAYROLL, "SALES"),
          user("ERIN", State.DISABLED, NO_PAYROLL, "SALES"),
          user("FRANK", State.NEEDS_CODE, NO_PAYROLL, "SALES"),
          new UserProfile("QSYS", List.of(), true, List.of(), State.NO_PASSWORD),
          new UserProfile("QSECOFR", List.of(), true, List.of(), State.ENABLED));

  private static UserProfile user(
      String name, State state, List<String> excluded, String... groups) {
    return new UserProfile(name, List.of(groups), false, excluded, state);
  }

  public static UserProfile group(String name) {
    return user(name, State.NO_PASSWORD, List.of());
  }

  public static Optional<UserProfile> sample(String name) {
    return SAMPLES.stream().filter(profile -> profile.name.equals(name)).findFirst();
  }

  public String password() {
    return name.toLowerCase(Locale.ROOT) + "-demo";
  }

  public boolean mayUse(SqlObject file) {
    String library = file.library().name();
    return !excluded.contains(library) && !excluded.contains(library + "." + file.name());
  }
}
