package io.db2imcp.hostserver;

import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;

/**
 * A user profile of the stand-in. Its groups and authority count only with the demo as the backend,
 * where a name of one of the demo's sample profiles has those of the sample.
 *
 * @param excluded each LIBRARY or LIBRARY.FILE that it may not read
 * @param usableBy the profiles with *USE to it, which may make tokens for it
 * @param oneTimeCode empty if it needs none
 */
public record HostProfile(
    String name,
    String password,
    List<String> groups,
    boolean allObject,
    List<String> excluded,
    List<String> usableBy,
    State state,
    String oneTimeCode) {
  public enum State {
    ENABLED,
    PASSWORD_EXPIRED,
    DISABLED
  }

  private static final Pattern NAME = Pattern.compile("[\\w$#@]{1,10}");

  public static HostProfile of(String name, String password) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException("Not a profile name of 1 to 10 characters: " + name);
    }
    String folded = name.toUpperCase(Locale.ROOT);
    return new HostProfile(
        folded, password, List.of(), false, List.of(), List.of(), State.ENABLED, "");
  }

  public HostProfile inGroups(String... names) {
    return new HostProfile(
        name, password, List.of(names), allObject, excluded, usableBy, state, oneTimeCode);
  }

  public HostProfile withAllObject() {
    return new HostProfile(name, password, groups, true, excluded, usableBy, state, oneTimeCode);
  }

  public HostProfile excludedFrom(String... objects) {
    return new HostProfile(
        name, password, groups, allObject, List.of(objects), usableBy, state, oneTimeCode);
  }

  public HostProfile usableBy(String profile) {
    return new HostProfile(
        name, password, groups, allObject, excluded, List.of(profile), state, oneTimeCode);
  }

  public HostProfile in(State other) {
    return new HostProfile(
        name, password, groups, allObject, excluded, usableBy, other, oneTimeCode);
  }

  /** Its password alone never signs on, as with a TOTP optional interval of *NONE. */
  public HostProfile needingCode(String code) {
    return new HostProfile(name, password, groups, allObject, excluded, usableBy, state, code);
  }

  /** How the demo is told of it. */
  Properties forDemo() {
    Properties properties = new Properties();
    properties.setProperty("user", name);
    properties.setProperty("groups", String.join(",", groups));
    properties.setProperty("all object", String.valueOf(allObject));
    properties.setProperty("excluded", String.join(",", excluded));
    return properties;
  }
}
