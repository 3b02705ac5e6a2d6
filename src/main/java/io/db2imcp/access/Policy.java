package io.db2imcp.access;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The roles of the file that {@code DB2I_POLICY} names, in the order written.
 *
 * @param groupsClaim the claim that lists a caller's groups
 * @param runAs null if callers with a token share the data source's profile
 */
public record Policy(List<Role> roles, String groupsClaim, @Nullable RunAs runAs) {

  Grant grantOf(Caller caller) {
    Claims claims = caller.claims();
    // The name of a group profile has no letter case.
    Set<String> groups =
        caller.signIn() == null ? new HashSet<>() : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    claims.values(groupsClaim).forEach(group -> group.stringValueOpt().ifPresent(groups::add));
    return Grant.of(
        roles.stream().filter(role -> role.groups().stream().anyMatch(groups::contains)).toList(),
        claims);
  }
}
