package io.db2imcp.guard.allow;

import io.db2imcp.access.Rights;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.routine.Functions;
import io.db2imcp.catalog.routine.Functions.Overload;
import io.db2imcp.guard.allow.IbmNames.Effect;
import io.db2imcp.guard.statement.Findings.Missing;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.IndirectRead;
import io.db2imcp.guard.statement.ObjectName;
import io.db2imcp.session.RoutineVisibility;
import io.db2imcp.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Judges the functions that a statement calls. An unqualified one is built in, IBM's, or in the
 * default library.
 *
 * @param checkReads judges, by masks and row rules, what a site's own function reads
 */
public record AllowedFunctions(
    Catalog catalog,
    Rights rights,
    AllowedLibraries libraries,
    AllowedServices services,
    Consumer<IndirectRead> checkReads,
    FindingsLog log) {
  private static final String BUILT_IN_LIBRARY = "QSYS2";

  public void check(Name name) {
    Optional<Effect> builtIn = IbmNames.builtIn(name.last());
    if (builtIn.isPresent()
        && (!name.isQualified() || name.qualifier().toString().equals(BUILT_IN_LIBRARY))) {
      ObjectName function = new ObjectName(BUILT_IN_LIBRARY, name.last());
      services.permits("Function " + name, function, builtIn.get(), log);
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
    Effect effect = service.orElse(Effect.READS);
    if ((effect.leavesDb2() && !services.permits(subject, name, effect, log))
        || libraries.admit("Function", written, library, log).isEmpty()) {
      return;
    }
    if (service.isPresent()) {
      services.permits(subject, name, service.get(), log);
    } else if (!Library.isIbms(library)) {
      checkRoutine(subject, name);
    } else if (!services.isListed(name)) {
      services.unknownEffect(
          subject + " is not one of IBM's services that are known only to read", log);
    }
  }

  private void checkRoutine(String subject, ObjectName name) {
    Library library = catalog.library(name.library());
    List<Overload> overloads = Functions.overloads(catalog, library, name.name());
    boolean listed = services.isListed(library, name.name());
    if (overloads.isEmpty()) {
      log.missing(
          Missing.Kind.ROUTINE,
          name.toString(),
          name.name(),
          () -> namesNear(library, name.name()));
      return;
    }
    checkReads.accept(new IndirectRead(subject, new Base.OfRoutine(library, name.name())));
    // Db2 chooses an overload by the arguments' types, which the guard does not know.
    if (listed || overloads.stream().allMatch(Overload::onlyReads)) {
      return;
    }
    String reason = subject + " is an external routine or may modify data";
    if (overloads.stream().anyMatch(overload -> overload.dataAccess().equals("MODIFIES"))) {
      services.permitsActing(reason, log);
    } else {
      services.unknownEffect(reason, log);
    }
  }

  private Optional<String> defaultLibraryHolding(String name) {
    return libraries
        .allowedDefault()
        .filter(library -> !Functions.overloads(catalog, library, name).isEmpty())
        .map(Library::name);
  }

  /** Refused without being prepared, since Db2 could find it anywhere on the SQL path. */
  private void unknown(String name) {
    List<String> known = new ArrayList<>(IbmNames.pureBuiltIns());
    libraries.allowedDefault().ifPresent(home -> known.addAll(namesNear(home, name)));
    String message =
        "Function %s is neither built in nor in the default library: write it with its library. %s"
            .formatted(name, NearNames.suggestion(NearNames.of(name, known)));
    log.violation(Rule.SECURITY, message.strip());
  }

  private List<String> namesNear(Library library, String wrong) {
    return new RoutineVisibility(catalog, rights)
        .namesNear(library, wrong, Functions.names(catalog, library));
  }
}
