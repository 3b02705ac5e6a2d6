package io.db2imcp.session;

import io.db2imcp.access.Grant;
import io.db2imcp.access.Rights;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The one decision on whether a caller may see a function or procedure of a library that is shown.
 * Its name, parameters and result columns tell of the tables that it reads, so it is hidden with
 * them. The catalog is asked nothing unless the caller's roles have {@code tables} or {@code deny}.
 */
public record RoutineVisibility(Catalog catalog, Rights rights) {
  /** Those of the rows whose routine the caller may see, in their order. */
  public <T> List<T> keep(Library library, List<T> rows, Function<T, String> nameOf) {
    if (!rights.grant().mayHideTables()) {
      return rows;
    }
    Dependencies dependencies = new Dependencies(catalog, rights.protectedLibraries());
    dependencies.readRoutinesAhead(library, rows.stream().map(nameOf).toList());
    return rows.stream()
        .filter(row -> sees(new Base.OfRoutine(library, nameOf.apply(row)), dependencies))
        .toList();
  }

  /** Those of a library's routine names that a wrong one may have meant. */
  public List<String> namesNear(Library library, String wrong, Collection<String> names) {
    return keep(library, NearNames.of(wrong, names), name -> name);
  }

  private boolean sees(Base.OfRoutine routine, Dependencies dependencies) {
    Grant grant = rights.grant();
    if (!grant.denied().isEmpty()) {
      Set<Base> all = dependencies.closure(routine, any -> true);
      if (all.contains(new Base.Unknown())
          || Dependencies.tablesAmong(all).anyMatch(grant::denies)) {
        return false;
      }
    }
    return grant.roles().stream().anyMatch(role -> role.grants(routine, dependencies));
  }
}
