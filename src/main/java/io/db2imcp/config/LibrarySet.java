package io.db2imcp.config;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Either every library, or the listed ones.
 *
 * @param listed long or system names; empty for {@link #ALL}, and for a set that holds nothing
 */
public record LibrarySet(boolean isAll, List<String> listed) {
  public static final LibrarySet ALL = new LibrarySet(true, List.of());

  public static LibrarySet only(List<String> names) {
    return new LibrarySet(false, names.stream().distinct().toList());
  }

  /** For a setting or a role, where to list no library means to set no limit. */
  public static LibrarySet allUnlessListed(List<String> names) {
    return names.isEmpty() ? ALL : only(names);
  }

  /** Whether it holds the library that one of these names stands for. */
  public boolean contains(Predicate<String> namesLibrary) {
    return isAll || listed.stream().anyMatch(namesLibrary);
  }

  /** Goes by spelling, so a library counts only under the name by which it is listed. */
  public boolean containsAll(LibrarySet other) {
    return isAll || (!other.isAll && listed.containsAll(other.listed));
  }

  public LibrarySet union(LibrarySet other) {
    return isAll || other.isAll
        ? ALL
        : only(Stream.concat(listed.stream(), other.listed.stream()).toList());
  }
}
