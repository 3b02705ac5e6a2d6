package io.db2imcp.guard.allow;

import io.db2imcp.access.Rights;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.statement.Findings.Missing;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.ObjectName;
import io.db2imcp.session.TableVisibility;
import io.db2imcp.sql.tree.Name;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a caller may read. The catalog is never asked about a library that is hidden.
 *
 * @param onAlias is told of each alias that is followed
 */
public record AllowedTables(
    Catalog catalog,
    Rights rights,
    AllowedLibraries libraries,
    AllowedServices services,
    Consumer<Table> onAlias) {
  private static final int MAX_ALIAS_CHAIN = 8;

  /** The table that a name means, through any aliases. Empty when a finding is logged instead. */
  public Optional<Table> find(Name name, FindingsLog log) {
    return libraries
        .admit("Table", name, log)
        .flatMap(object -> follow(object, "Table " + name, 0, log));
  }

  /** The subject is what the caller wrote: a message never names an alias's target. */
  private Optional<Table> follow(ObjectName name, String subject, int aliases, FindingsLog log) {
    if (!permitted(subject, name, log)) {
      return Optional.empty();
    }
    Table table = catalog.table(name.library(), name.name()).orElse(null);
    if (!isShown(name, table)) {
      log.violation(
          Rule.ALLOWLIST,
          Rights.notGranted(aliases == 0 ? subject : subject + " is an alias for a table that"));
      return Optional.empty();
    }
    if (table == null) {
      log.missing(Missing.Kind.TABLE, name.toString(), () -> suggestions(name, log));
      return Optional.empty();
    }
    Table.AliasTarget alias = table.aliasTarget();
    if (alias == null) {
      ObjectName longName = new ObjectName(table.library().name(), table.name());
      return permitted(subject, longName, log) ? Optional.of(table) : Optional.empty();
    }
    ObjectName target = new ObjectName(alias.library(), alias.name());
    if (alias.remoteDatabase() != null) {
      AllowedLibraries.refuseRemote(subject + " is an alias that", log);
    } else if (!libraries.allows(target)) {
      libraries.refuse(subject + " is an alias for an object that", log);
    } else if (aliases == MAX_ALIAS_CHAIN) {
      log.violation(Rule.SECURITY, subject + " is an alias that leads to no table");
    } else {
      onAlias.accept(table);
      return follow(target, subject, aliases + 1, log);
    }
    return Optional.empty();
  }

  /**
   * To look in other libraries reads the whole catalog, so it is done for one name of a statement.
   */
  private List<String> suggestions(ObjectName name, FindingsLog log) {
    TableVisibility visibility = new TableVisibility(catalog, rights);
    return log.findings().missing().stream().anyMatch(other -> other.kind() == Missing.Kind.TABLE)
        ? visibility.namesNear(name.library(), name.name())
        : visibility.suggestions(name.library(), name.name());
  }

  /** A name that the roles do not grant is refused in the same way whether or not it exists. */
  private boolean isShown(ObjectName name, @Nullable Table table) {
    return Table.isDummy(name.library(), name.name())
        || (table == null
            ? rights.grant().shows(new TableName(name.library(), name.name()))
            : rights.grant().shows(table));
  }

  private boolean permitted(String subject, ObjectName name, FindingsLog log) {
    return services.permits(subject, name, IbmNames.ofTable(name), log);
  }
}
