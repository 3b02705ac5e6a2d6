package io.db2imcp.session;

import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.routine.Routine;
import io.db2imcp.catalog.routine.Routines;
import io.db2imcp.failure.Failure;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A library's procedures and functions. One that is hidden from the caller counts as missing. */
public final class VisibleRoutines {
  private final Routines routines;
  private final TableVisibility tables;
  private final RoutineVisibility visibility;

  VisibleRoutines(Routines routines, TableVisibility tables, RoutineVisibility visibility) {
    this.routines = routines;
    this.tables = tables;
    this.visibility = visibility;
  }

  public Library library() {
    return routines.library();
  }

  /**
   * @param type PROCEDURE or FUNCTION; null for both
   */
  public Page<Routine> list(NameFilter filter, @Nullable String type, Page.Request page) {
    return visible(page, part -> routines.list(filter, type, part));
  }

  /** The overloads that have the name and the specific name given, in any letter case. */
  public Page<Routine> find(
      @Nullable String name, @Nullable String specificName, @Nullable String type, int limit) {
    return visible(
        new Page.Request(0, limit), part -> routines.find(name, specificName, type, part));
  }

  private Page<Routine> visible(Page.Request page, Function<Page.Request, Page<Routine>> read) {
    return tables.page(page, read, rows -> visibility.keep(library(), rows, Routine::name));
  }

  /** Says that a routine is missing, and what the caller may have meant. */
  public Failure notFound(String name) {
    List<String> others =
        routines.spellings().stream().filter(other -> !other.equals(name)).toList();
    return Failure.notFound(
        NearNames.advising(
            "Routine %s.%s was not found.".formatted(library().name(), name),
            name,
            visibility.namesNear(library(), name, others)));
  }

  /** The parameters of routines that were found here, each routine's in order. */
  public List<Routine.Parameter> parameters(List<Routine> found) {
    return routines.parameters(found);
  }
}
