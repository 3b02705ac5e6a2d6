package io.db2imcp.access;

import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.business.Wildcards;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.failure.Failure;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a caller may see on one system.
 *
 * @param masks every mask. Which ones the roles lift depends on the table, so the guard decides
 *     that
 * @param grant the roles that count for this call
 */
public record Rights(LibrarySet libraries, List<Mask> masks, Grant grant) {
  public static final Rights UNRESTRICTED = new Rights(LibrarySet.ALL, List.of(), Grant.NO_POLICY);
  private static final int SYSTEM_NAME_LENGTH = 10;

  /** Whether any column could be masked for this caller. */
  public boolean mayHideValues() {
    return masks.stream().anyMatch(grant::mayKeep);
  }

  /** Whether nothing is hidden from this caller, so that a statement need not be understood. */
  public boolean isUnrestricted() {
    return !hasAllowlist() && masks.isEmpty() && !grant.underPolicy();
  }

  /** Whether a table that is replaced could show this caller something that is hidden from them. */
  public boolean mayHideAnything() {
    return hasAllowlist() || mayHideValues() || grant.mayHideRows() || grant.mayHideTables();
  }

  /**
   * The libraries that the masks, and the caller's row rules and denials, name without a pattern.
   */
  public List<String> protectedLibraries() {
    return Stream.of(
            masks.stream().map(Mask::table),
            grant.roles().stream().flatMap(role -> role.rows().stream()).map(RowRule::table),
            grant.denied().stream())
        .flatMap(tables -> tables.map(TableName::library))
        .distinct()
        .filter(library -> !Wildcards.isPattern(library))
        .sorted()
        .toList();
  }

  public boolean hasAllowlist() {
    return !libraries.isAll();
  }

  public boolean allows(Library library) {
    return libraries.contains(library::isNamed);
  }

  /**
   * Takes a name that a caller wrote, which may be the other name of a listed library. The catalog
   * is asked only about listed libraries, and only where a long name is involved.
   */
  public boolean allows(String library, Catalog catalog) {
    return libraries.contains(library::equals)
        || libraries.contains(
            listed ->
                Math.max(listed.length(), library.length()) > SYSTEM_NAME_LENGTH
                    && catalog.library(listed).isNamed(library));
  }

  public Failure refusal(String subject) {
    return Failure.refusal(Failure.Kind.ALLOWLIST_DENIED, "", List.of(notAllowed(subject)));
  }

  /** The sentence for a table that {@code tables} or {@code deny} hides. */
  public static String notGranted(String subject) {
    return subject + " is not among the tables that your roles may see";
  }

  /** The sentence, which programs match, for something outside the allowlist. */
  public String notAllowed(String subject) {
    return subject
        + " is not in the allowed schemas ("
        + String.join(", ", libraries.listed())
        + ")";
  }
}
