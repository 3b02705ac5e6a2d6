package io.db2imcp.impact;

import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Listings;
import io.db2imcp.config.ProgramSettings;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses the libraries whose programs are searched. Each one is as the host lists it, so no text
 * of the caller's reaches a command.
 */
final class ProgramLibraries {
  private final Session session;
  private final ProgramSettings settings;
  private final Gaps gaps;
  private final List<Library> named;

  /**
   * @throws Failure if the caller names too many, or one that is missing or hidden
   */
  ProgramLibraries(Session session, ProgramSettings settings, List<String> typed, Gaps gaps) {
    this.gaps = gaps;
    this.session = session;
    this.settings = settings;
    if (typed.size() > ProgramSettings.MOST_LIBRARIES) {
      throw Failure.badParams(
          "Give at most %d libraries in one call, and the others in a further call."
              .formatted(ProgramSettings.MOST_LIBRARIES));
    }
    if (typed.stream().anyMatch(name -> name.isBlank() || name.contains("*"))) {
      throw Failure.badParams(
          "Give each library by its name. Values such as *ALL, *LIBL and PROD* are not taken.");
    }
    named =
        typed.stream()
            .map(
                name ->
                    find(session.catalog().library(name))
                        .orElseGet(() -> session.catalog().existingLibrary(name)))
            .distinct()
            .toList();
  }

  /**
   * @param own the libraries of the object and of what is built on it
   */
  List<Library> around(List<Library> own) {
    if (!named.isEmpty()) {
      return named;
    }
    List<String> configured =
        settings.libraries().isEmpty() && session.rights().hasAllowlist()
            ? session.rights().libraries().listed()
            : settings.libraries();
    List<Library> all =
        Stream.of(
                own.stream().limit(1).map(Library::name),
                configured.stream(),
                own.stream().map(Library::name))
            .flatMap(names -> names)
            .distinct()
            .filter(name -> session.catalog().sees(name) && !Library.isIbms(name))
            .flatMap(name -> find(name).stream())
            .distinct()
            .toList();
    int most = ProgramSettings.MOST_LIBRARIES;
    if (all.size() <= most) {
      return all;
    }
    gaps.serious(
        Gaps.naming(
            "One call searches at most %d libraries. Name the others in libraries".formatted(most),
            all.stream().skip(most).map(Library::name).toList()));
    return all.subList(0, most);
  }

  /** A library of programs often holds no table, so the list of all libraries is asked too. */
  private Optional<Library> find(String name) {
    return session
        .unfilteredCatalog()
        .libraryWithTables(name)
        .or(
            () ->
                new Listings(session.unfilteredCatalog())
                    .libraries().stream().filter(library -> library.isNamed(name)).findFirst());
  }
}
