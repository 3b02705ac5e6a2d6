package io.db2imcp.guard;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.routine.Functions;
import io.db2imcp.catalog.routine.Functions.Overload;
import io.db2imcp.guard.Findings.Missing;
import io.db2imcp.guard.Findings.Rule;
import io.db2imcp.guard.IbmNames.Effect;
import io.db2imcp.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Allows functions by list. An unqualified one is built in, IBM's, or in the default library. */
final class FunctionRules {
  private static final String BUILT_IN_LIBRARY = "QSYS2";

  private final Catalog catalog;
  private final Libraries libraries;
  private final ServiceRules services;
  private final MaskRules masks;
  private final RowRules rows;
  private final FindingsLog log;

  FunctionRules(
      Catalog catalog,
      Libraries libraries,
      ServiceRules services,
      MaskRules masks,
      RowRules rows,
      FindingsLog log) {
    this.catalog = catalog;
    this.libraries = libraries;
    this.services = services;
    this.masks = masks;
    this.rows = rows;
    this.log = log;
  }

  void check(Name name) {
    Optional<Effect> builtIn = IbmNames.builtIn(name.last());
    if (builtIn.isPresent()
        && (!name.isQualified() || name.qualifier().toString().equals(BUILT_IN_LIBRARY))) {
      ObjectName function = new ObjectName(BUILT_IN_LIBRARY, name.last());
      services.permits("Function " + name, function, builtIn.get());
    } else if (name.isQualified()) {
      check(name, name.qualifier().toString());
    } else {
      IbmNames.libraryOnPath(name.last())
          .or(() -> defaultLibraryHolding(name.last()))
          .ifPresentOrElse(library -> check(name, library), () -> unknown(name.last()));
    }
  }

  private void check(Name written, String library) {
    String subject = "Function " + written;
    ObjectName name = new ObjectName(library, written.last());
    Optional<Effect> service = IbmNames.service(name);
    // Side effects come first: to allow the library would not be enough.
    if (service.equals(Optional.of(Effect.ACTS)) && !services.permits(subject, name, Effect.ACTS)) {
      return;
    }
    if (libraries.resolve("Function", written, library).isEmpty()) {
      return;
    }
    if (service.isPresent()) {
      services.permits(subject, name, service.get());
    } else if (!IbmNames.isLibrary(library)) {
      checkRoutine(subject, name);
    } else if (!services.isListed(name)) {
      services.unknownEffect(subject + " is not one of IBM's services that are known only to read");
    }
  }

  private void checkRoutine(String subject, ObjectName name) {
    Library library = catalog.library(name.library());
    List<Overload> overloads = Functions.overloads(catalog, library, name.name());
    boolean listed =
        services.isListed(new ObjectName(library.name(), name.name()))
            || services.isListed(new ObjectName(library.systemName(), name.name()));
    if (overloads.isEmpty()) {
      log.missing(
          Missing.Kind.ROUTINE,
          name.toString(),
          name.name(),
          () -> Functions.names(catalog, library));
      return;
    }
    masks.routine(subject, library, name.name());
    rows.routine(subject, library, name.name());
    // Db2 chooses an overload by the arguments' types, which the guard does not know.
    if (listed || overloads.stream().allMatch(Overload::onlyReads)) {
      return;
    }
    String reason = subject + " is an external routine or may modify data";
    if (overloads.stream().anyMatch(overload -> overload.dataAccess().equals("MODIFIES"))) {
      services.permitsActing(reason);
    } else {
      services.unknownEffect(reason);
    }
  }

  private Optional<String> defaultLibraryHolding(String name) {
    return allowedDefaultLibrary()
        .filter(library -> !Functions.overloads(catalog, library, name).isEmpty())
        .map(Library::name);
  }

  private Optional<Library> allowedDefaultLibrary() {
    return Optional.ofNullable(libraries.defaultLibrary())
        .filter(libraries::allows)
        .map(catalog::library);
  }

  /** Db2 could find it anywhere on the SQL path, so it is not even prepared. */
  private void unknown(String name) {
    List<String> known = new ArrayList<>(IbmNames.pureBuiltIns());
    allowedDefaultLibrary().ifPresent(library -> known.addAll(Functions.names(catalog, library)));
    String message =
        "Function %s is neither built in nor in the default library: write it with its library. %s"
            .formatted(name, NearNames.suggestion(NearNames.of(name, known)));
    log.violation(Rule.SECURITY, message.strip());
  }
}
