package io.db2imcp.guard.allow;

import io.db2imcp.access.Rights;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.guard.statement.Findings.Missing;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.IndirectRead;
import io.db2imcp.guard.statement.ObjectName;
import io.db2imcp.sql.tree.Name;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives each name in one statement its library, and holds that library to the allowlist. */
public final class AllowedLibraries {
  private final Catalog catalog;
  private final Rights rights;
  private final @Nullable String defaultLibrary;
  private final Map<Name, ObjectName> admitted = new LinkedHashMap<>();

  public AllowedLibraries(Catalog catalog, Rights rights, @Nullable String defaultLibrary) {
    this.catalog = catalog;
    this.rights = rights;
    this.defaultLibrary = defaultLibrary;
  }

  public boolean allows(String library) {
    return rights.allows(library, catalog);
  }

  boolean allows(ObjectName object) {
    return Table.isDummy(object.library(), object.name()) || allows(object.library());
  }

  Optional<Library> allowedDefault() {
    return Optional.ofNullable(defaultLibrary).filter(this::allows).map(catalog::library);
  }

  /** The object that a name means, if allowed. If not, logs a violation that starts with kind. */
  public Optional<ObjectName> admit(String kind, Name name, FindingsLog log) {
    return admit(kind, name, name.isQualified() ? name.parts().get(0) : defaultLibrary, log);
  }

  Optional<ObjectName> admit(String kind, Name name, @Nullable String library, FindingsLog log) {
    if (name.parts().size() > 2) {
      refuseRemote(kind + " " + name, log);
    } else if (library == null) {
      log.violation(
          Rule.SECURITY,
          "%s %s needs its library, as in LIBRARY.%2$s, because DB2I_SCHEMA sets no default"
              .formatted(kind, name));
    } else if (allows(new ObjectName(library, name.last()))) {
      admitted.put(name, new ObjectName(library, name.last()));
    } else {
      // A default library outside the allowlist is not named: the caller did not write it.
      refuse(kind + " " + name, log);
    }
    return Optional.ofNullable(admitted.get(name));
  }

  /**
   * The global variable that a qualified name means, if the caller may use it. Otherwise a finding
   * is logged.
   */
  public Optional<IndirectRead> admitVariable(Name name, FindingsLog log) {
    String first = name.parts().get(0);
    if (name.parts().size() > 3) {
      refuseRemote(name.toString(), log);
    } else if (!allows(first)) {
      refuse(
          "No table in scope is called %s, so %s would be a global variable, and library %s"
              .formatted(name.qualifier(), name, first),
          log);
    } else if (name.parts().size() > 2 || catalog.libraryWithTables(first).isEmpty()) {
      // No such library, so it is far more likely a wrong correlation name.
      log.missing(Missing.Kind.COLUMN, name.toString(), name.last(), List::of);
    } else {
      return Optional.of(
          new IndirectRead(
              "Variable " + name, new Base.OfVariable(catalog.library(first), name.last())));
    }
    return Optional.empty();
  }

  void refuse(String subject, FindingsLog log) {
    log.violation(Rule.ALLOWLIST, rights.notAllowed(subject));
  }

  static void refuseRemote(String subject, FindingsLog log) {
    log.violation(Rule.SECURITY, subject + " names a database, and only this one can be read");
  }

  /** The tables, routines, types and sequences admitted so far, each under its name as written. */
  public Map<Name, ObjectName> admitted() {
    return Collections.unmodifiableMap(admitted);
  }
}
