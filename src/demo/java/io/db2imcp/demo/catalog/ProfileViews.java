package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.UserProfile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The catalog's views of the sample profiles, and of all that have connected. Thread-safe. */
final class ProfileViews {
  private final Map<String, UserProfile> byName = new ConcurrentHashMap<>();

  ProfileViews() {
    UserProfile.SAMPLES.forEach(this::add);
  }

  /** Whether that changes the views. */
  boolean add(UserProfile profile) {
    profile.groups().forEach(group -> byName.putIfAbsent(group, UserProfile.group(group)));
    return !profile.equals(byName.put(profile.name(), profile));
  }

  Stream<Row> profiles() {
    return byName.values().stream().map(ProfileViews::row);
  }

  private static Row row(UserProfile profile) {
    List<String> groups = profile.groups();
    String supplemental =
        groups.stream().skip(1).map("%-10s"::formatted).collect(Collectors.joining()).strip();
    return new Row()
        .set("AUTHORIZATION_NAME", profile.name())
        .set("STATUS", profile.state() == UserProfile.State.DISABLED ? "*DISABLED" : "*ENABLED")
        .set("USER_CLASS_NAME", profile.allObject() ? "*SECOFR" : "*USER")
        .set("SPECIAL_AUTHORITIES", profile.allObject() ? "*ALLOBJ    *SECADM" : null)
        .set("GROUP_PROFILE_NAME", groups.isEmpty() ? "*NONE" : groups.get(0))
        .set("SUPPLEMENTAL_GROUP_LIST", supplemental.isEmpty() ? null : supplemental);
  }

  Stream<Row> groupMembers() {
    return byName.values().stream()
        .flatMap(
            user ->
                user.groups().stream()
                    .map(
                        group ->
                            new Row()
                                .set("GROUP_PROFILE_NAME", group)
                                .set("USER_PROFILE_NAME", user.name())));
  }
}
