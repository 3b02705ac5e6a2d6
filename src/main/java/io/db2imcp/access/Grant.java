package io.db2imcp.access;

import io.db2imcp.business.Mask;
import io.db2imcp.config.LibrarySet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/**
 * The roles that count: all of a caller's, or only the ones that grant a certain tool or system.
 *
 * @param underPolicy false if there is no policy, so that no role is needed
 */
public record Grant(boolean underPolicy, List<Role> roles, Claims claims) {
  public static final Grant NO_POLICY = new Grant(false, List.of(), Claims.NONE);

  public boolean givesNothing() {
    return underPolicy && roles.isEmpty();
  }

  public List<String> roleNames() {
    return roles.stream().map(Role::name).toList();
  }

  /**
   * @param selectors the tool's name, and {@code toolset:NAME} for each of its toolsets
   */
  public Grant forTool(Collection<String> selectors, boolean writes) {
    return only(role -> role.grantsTool(selectors, writes));
  }

  public Grant onSystem(String system) {
    return only(role -> role.grantsSystem(system));
  }

  private Grant only(Predicate<Role> counts) {
    return new Grant(underPolicy, roles.stream().filter(counts).toList(), claims);
  }

  /** The libraries that any of the roles shows. */
  public LibrarySet libraries() {
    return underPolicy
        ? roles.stream().map(Role::libraries).reduce(LibrarySet.only(List.of()), LibrarySet::union)
        : LibrarySet.ALL;
  }

  /** Whether any table could have hidden rows. The guard decides for a particular one. */
  public boolean mayHideRows() {
    return roles.stream().anyMatch(role -> roles.stream().noneMatch(other -> other.covers(role)));
  }

  /** Whether the mask could stay in force on any table. */
  boolean mayKeep(Mask mask) {
    List<Role> unmasking = roles.stream().filter(role -> role.unmasks(mask)).toList();
    return unmasking.isEmpty()
        || roles.stream()
            .anyMatch(role -> unmasking.stream().noneMatch(other -> other.covers(role)));
  }
}
