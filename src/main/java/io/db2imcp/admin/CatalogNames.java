package io.db2imcp.admin;

import io.db2imcp.admin.CheckDefinitions.Finding;
import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.Mask;
import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.business.Wildcards;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Table;
import io.db2imcp.session.Session;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Looks up the tables and columns that masks and annotations name. These hold for every system
 * alike, so a table need be on one system only, but must have the column wherever it is.
 */
final class CatalogNames {
  private final List<Session> systems;
  private final Set<Finding> findings = new LinkedHashSet<>();

  CatalogNames(List<Session> systems) {
    this.systems = systems;
  }

  List<Finding> check(Business business) {
    for (Mask mask : business.masks()) {
      if (!mask.table().isPattern()) {
        check("A mask", mask.table(), List.of(mask.column()), mask.origin(), true);
      }
    }
    for (Annotation about : business.annotations()) {
      check("An annotation", about.table(), about.columns().keySet(), about.origin(), false);
      for (Set<String> decoded :
          List.of(about.formats().keySet(), about.codes().keySet(), about.lookups().keySet())) {
        if (!decoded.isEmpty()) {
          check("A format or code list", about.table(), decoded, about.origin(), true);
        }
      }
      if (!about.decimals().isEmpty()) {
        check("A list of decimals", about.table(), about.decimals().keySet(), about.origin(), true);
      }
      for (Annotation.Lookup lookup : about.lookups().values()) {
        check(
            "A lookup",
            lookup.table(),
            List.of(lookup.key(), lookup.label()),
            about.origin(),
            true);
      }
      for (Annotation.Filter filter : about.filters()) {
        check("A filter", about.table(), filter.columns(), about.origin(), true);
      }
      for (Annotation.Relation relation : about.relations()) {
        check("A relation", about.table(), relation.join().keySet(), about.origin(), false);
        check("A relation", relation.table(), relation.join().values(), about.origin(), false);
      }
    }
    return List.copyOf(findings);
  }

  private void check(
      String subject, TableName name, Collection<String> wanted, Origin origin, boolean fails) {
    if (name.isView()) {
      return; // Its columns are checked by the metrics and dimensions that use it.
    }
    boolean exists = false;
    for (Session system : systems) {
      Catalog catalog = system.unfilteredCatalog();
      Optional<Table> table = find(name, catalog);
      exists |= table.isPresent();
      List<Column> columns = table.map(catalog::columns).orElse(List.of());
      List<String> real = columns.stream().map(Column::name).toList();
      for (String column : wanted) {
        if (table.isPresent()
            && columns.stream()
                .noneMatch(held -> Wildcards.matches(column, held.name(), held.systemName()))) {
          String cause =
              "%s names the column %s, which %s lacks on system %s."
                  .formatted(subject, column, name, catalog.systemName());
          findings.add(new Finding(origin, NearNames.advising(cause, column, real), fails));
        }
      }
    }
    if (!exists) {
      findings.add(
          new Finding(origin, subject + " names " + name + ", which no system has.", fails));
    }
  }

  /** An alias counts as its target, whose columns it has. */
  private static Optional<Table> find(TableName name, Catalog catalog) {
    return catalog
        .table(name.library(), name.name())
        .flatMap(
            table ->
                table.aliasTarget() == null
                    ? Optional.of(table)
                    : catalog.table(table.aliasTarget().library(), table.aliasTarget().name()));
  }
}
