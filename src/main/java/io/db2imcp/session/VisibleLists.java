package io.db2imcp.session;

import io.db2imcp.access.Rights;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Search;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.RelatedObject;
import io.db2imcp.catalog.host.ServiceDirectory;
import io.db2imcp.catalog.index.AccessPath;
import io.db2imcp.catalog.index.AccessPaths;
import io.db2imcp.catalog.index.Constraint;
import io.db2imcp.catalog.index.IndexAdvice;
import io.db2imcp.catalog.routine.Routines;
import io.db2imcp.catalog.statistics.Journaling;
import io.db2imcp.config.LibrarySet;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog's lists, less whatever lies in a library that is hidden from the caller. A library or
 * table that a method takes must come from {@link VisibleCatalog}, which has checked it.
 */
public final class VisibleLists {
  private final Rights rights;
  private final Catalog catalog;
  private final Listings listings;

  VisibleLists(Session session) {
    rights = session.rights();
    catalog = session.unfilteredCatalog();
    listings = new Listings(catalog);
  }

  /** Sorted. */
  public List<String> libraryNames() {
    return listings.libraries().stream()
        .filter(rights::allows)
        .map(Library::name)
        .sorted()
        .toList();
  }

  public Page<Listings.Schema> schemas(NameFilter filter, Page.Request page) {
    return listings.schemas(rights.libraries(), filter, page);
  }

  public Page<Listings.SizedSchema> sizedSchemas(
      NameFilter filter, boolean withSystem, Page.Request page) {
    return listings.sizedSchemas(rights.libraries(), filter, withSystem, page);
  }

  public List<String> tableNames(String library) {
    return catalog.tableNames(library);
  }

  public Page<Table> tables(
      String library, List<TableKind> kinds, NameFilter filter, Page.Request page) {
    return listings.tables(library, kinds, filter, page);
  }

  public Page<Listings.CountedTable> tablesByType(
      String library, List<TableKind> kinds, NameFilter filter, Page.Request page) {
    return listings.tablesByType(library, kinds, filter, page);
  }

  /**
   * @param library null for every library that the caller may see
   */
  public Search search(@Nullable String library, boolean includeSystem) {
    return new Search(
        catalog,
        library == null ? rights.libraries() : LibrarySet.only(List.of(library)),
        includeSystem);
  }

  public Routines routines(Library library) {
    return new Routines(catalog, library);
  }

  public Routines routines(String library) {
    return routines(catalog.library(library));
  }

  public Page<Journaling> journaling(Library library, NameFilter filter, Page.Request page) {
    return Journaling.read(catalog, library, filter, page);
  }

  public Page<IndexAdvice> indexAdvice(
      String library, @Nullable Table table, @Nullable LocalDateTime since, Page.Request page) {
    return IndexAdvice.read(
        catalog, table == null ? catalog.library(library) : table.library(), table, since, page);
  }

  public List<AccessPath> accessPaths(String library, List<String> tables) {
    return AccessPaths.over(catalog, library, tables).stream()
        .filter(path -> rights.allows(path.library()) || sees(path.library().name()))
        .toList();
  }

  /** A foreign key to a hidden table is listed without its parent. */
  public List<Constraint> constraints(Table table) {
    return Constraint.of(catalog, table).stream()
        .map(
            key ->
                key.parent() == null || rights.allows(key.parent().library())
                    ? key
                    : key.withoutParent())
        .toList();
  }

  public List<RelatedObject> relatedObjects(Table table) {
    return RelatedObject.of(catalog, table).stream()
        .filter(related -> sees(Objects.toString(related.schemaName(), "")))
        .filter(
            related ->
                Stream.of(related.libraryName(), related.sourceSchemaName())
                    .allMatch(library -> library == null || sees(library)))
        .toList();
  }

  /** IBM's SQL services, which are the same for every caller. */
  public List<ServiceDirectory.Entry> services(ServiceDirectory directory) {
    return directory.entries(catalog);
  }

  private boolean sees(String library) {
    return rights.allows(library, catalog);
  }
}
