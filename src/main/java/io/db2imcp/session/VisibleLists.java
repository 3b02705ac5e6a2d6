package io.db2imcp.session;

import io.db2imcp.access.Rights;
import io.db2imcp.business.TableName;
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
 * The catalog's lists, less whatever is hidden from the caller. A method refuses a library or a
 * table that the caller may not see.
 */
public final class VisibleLists {
  private final Rights rights;
  private final Catalog catalog;
  private final Listings listings;
  private final VisibleCatalog visible;
  private final TableVisibility visibility;

  VisibleLists(Session session) {
    rights = session.rights();
    catalog = session.unfilteredCatalog();
    listings = new Listings(catalog);
    visible = session.catalog();
    visibility = new TableVisibility(catalog, rights);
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
    visible.require(library);
    return visibility.keepNamed(catalog.tableNames(library), name -> new TableName(library, name));
  }

  public Page<Table> tables(
      String library, List<TableKind> kinds, NameFilter filter, Page.Request page) {
    visible.require(library);
    return visibility.page(
        page,
        part -> listings.tables(library, kinds, filter, part),
        rows -> visibility.keep(rows, table -> table));
  }

  public Page<Listings.CountedTable> tablesByType(
      String library, List<TableKind> kinds, NameFilter filter, Page.Request page) {
    visible.require(library);
    return visibility.page(
        page,
        part -> listings.tablesByType(library, kinds, filter, part),
        rows -> visibility.keep(rows, Listings.CountedTable::table));
  }

  /**
   * @param library null for every library that the caller may see
   */
  public VisibleSearch search(@Nullable String library, boolean includeSystem) {
    if (library != null) {
      visible.require(library);
    }
    return new VisibleSearch(
        new Search(
            catalog,
            library == null ? rights.libraries() : LibrarySet.only(List.of(library)),
            includeSystem),
        visibility);
  }

  public VisibleRoutines routines(Library library) {
    visible.require(library.name());
    return new VisibleRoutines(
        new Routines(catalog, library), visibility, new RoutineVisibility(catalog, rights));
  }

  public VisibleRoutines routines(String library) {
    visible.require(library);
    return routines(catalog.library(library));
  }

  public Page<Journaling> journaling(Library library, NameFilter filter, Page.Request page) {
    visible.require(library.name());
    return visibility.page(
        page,
        part -> Journaling.read(catalog, library, filter, part),
        rows -> visibility.keepNamed(rows, file -> new TableName(library.name(), file.table())));
  }

  public Page<IndexAdvice> indexAdvice(
      String library, @Nullable Table table, @Nullable LocalDateTime since, Page.Request page) {
    visible.require(library);
    Library holder = table == null ? catalog.library(library) : visible.required(table).library();
    return visibility.page(
        page,
        part -> IndexAdvice.read(catalog, holder, table, since, part),
        rows ->
            visibility.keepNamed(rows, advice -> new TableName(advice.library(), advice.table())));
  }

  public List<AccessPath> accessPaths(String library, List<String> tables) {
    visible.require(library);
    List<AccessPath> paths =
        AccessPaths.over(
            catalog, library, visibility.keepNamed(tables, name -> new TableName(library, name)));
    // A logical file is a table too. Any other path is seen with the table that it is over.
    return visibility.keepNamed(
        paths.stream()
            .filter(path -> rights.allows(path.library()) || sees(path.library().name()))
            .toList(),
        path ->
            path.type().equals("LOGICAL")
                ? new TableName(path.library().name(), path.name())
                : new TableName(library, path.table()));
  }

  /** A foreign key to a hidden table is listed without its parent. */
  public List<Constraint> constraints(Table table) {
    return Constraint.of(catalog, visible.required(table)).stream()
        .map(
            key ->
                key.parent() == null
                        || visibility.sees(
                            new TableName(key.parent().library().name(), key.parent().table()))
                    ? key
                    : key.withoutParent())
        .toList();
  }

  public List<RelatedObject> relatedObjects(Table table) {
    List<RelatedObject> inSight =
        RelatedObject.of(catalog, visible.required(table)).stream()
            .filter(related -> sees(Objects.toString(related.schemaName(), "")))
            .filter(
                related ->
                    Stream.of(related.libraryName(), related.sourceSchemaName())
                        .allMatch(library -> library == null || sees(library)))
            .toList();
    if (!visibility.hidesTables()) {
      return inSight;
    }
    List<RelatedObject> seen =
        visibility.keepNamed(
            inSight,
            related ->
                new TableName(
                    Objects.toString(related.schemaName(), ""),
                    Objects.toString(related.sqlName(), "")));
    return visibility.keepNamed(
        seen,
        related ->
            new TableName(
                Objects.toString(related.sourceSchemaName(), table.library().name()),
                Objects.toString(related.sourceSqlName(), table.name())));
  }

  /** IBM's SQL services, which are the same for every caller. */
  public List<ServiceDirectory.Entry> services(ServiceDirectory directory) {
    return directory.entries(catalog);
  }

  private boolean sees(String library) {
    return rights.allows(library, catalog);
  }
}
