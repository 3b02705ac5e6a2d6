package io.db2imcp.access;

import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Table;
import io.db2imcp.config.LibrarySet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The roles that count: all of a caller's, or only the ones that grant a certain tool or system.
 *
 * @param underPolicy false if there is no policy, so that no role is needed
 * @param denied the denials of all the caller's roles, including those that do not count
 * @param onlySystem the one that the caller has signed in to; null if they are tied to none
 */
public record Grant(
    boolean underPolicy,
    List<Role> roles,
    List<TableName> denied,
    Claims claims,
    @Nullable String onlySystem) {
  public static final Grant NO_POLICY = new Grant(false, List.of(), List.of(), Claims.NONE, null);

  /** For a caller who has exactly these roles. */
  public static Grant of(List<Role> roles, Claims claims) {
    return new Grant(
        true,
        roles,
        roles.stream().flatMap(role -> role.deny().stream()).map(Role.Denial::tables).toList(),
        claims,
        null);
  }

  public boolean givesNothing() {
    return underPolicy && roles.isEmpty();
  }

  public List<String> roleNames() {
    return roles.stream().map(Role::name).toList();
  }

  /**
   * @param selectors the entries of a role's {@code tools} that grant the tool
   */
  public Grant forTool(Collection<String> selectors) {
    return only(role -> role.grantsTool(selectors));
  }

  public boolean reaches(String system) {
    return (onlySystem == null || onlySystem.equals(system)) && !onSystem(system).givesNothing();
  }

  Grant tiedTo(String system) {
    return new Grant(underPolicy, roles, denied, claims, system);
  }

  public Grant onSystem(String system) {
    return only(role -> role.grantsSystem(system));
  }

  private Grant only(Predicate<Role> counts) {
    return new Grant(
        underPolicy, roles.stream().filter(counts).toList(), denied, claims, onlySystem);
  }

  /** The libraries that any of the roles shows. */
  public LibrarySet libraries() {
    return underPolicy
        ? roles.stream().map(Role::libraries).reduce(LibrarySet.only(List.of()), LibrarySet::union)
        : LibrarySet.ALL;
  }

  /** Whether {@code tables} or {@code deny} could hide a table of a library that is shown. */
  public boolean mayHideTables() {
    return !denied.isEmpty() || roles.stream().anyMatch(role -> !role.tables().isEmpty());
  }

  /** Whether a denial names the table itself. One that names a table under it counts as well. */
  public boolean denies(Table table) {
    return denied.stream().anyMatch(pattern -> pattern.matches(table));
  }

  /**
   * Whether {@code tables} and {@code deny} let the table itself be shown, in a library that is.
   */
  public boolean shows(Table table) {
    return !mayHideTables()
        || (!denies(table) && roles.stream().anyMatch(role -> role.grants(table)));
  }

  /** The same by spelling, for a table that is not looked up or does not exist. */
  public boolean shows(TableName table) {
    return !mayHideTables()
        || (denied.stream().noneMatch(pattern -> pattern.matches(table))
            && roles.stream().anyMatch(role -> role.grants(table)));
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
