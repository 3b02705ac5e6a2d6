package io.db2imcp.access;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.failure.Failure;
import java.util.List;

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

  /** The sentence, which programs match, for something outside the allowlist. */
  public String notAllowed(String subject) {
    return subject
        + " is not in the allowed schemas ("
        + String.join(", ", libraries.listed())
        + ")";
  }
}
