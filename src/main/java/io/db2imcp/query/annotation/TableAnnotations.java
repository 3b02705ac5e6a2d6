package io.db2imcp.query.annotation;

import io.db2imcp.access.VisibleAnnotations;
import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.ManyColumns;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.catalog.dependency.StoredSql;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.session.PhysicalFiles;
import io.db2imcp.session.Session;
import io.db2imcp.sql.tree.Name;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The annotation that holds for a table which the caller may see, for one call. An alias, a logical
 * file or a view has that of the tables under it, for the columns that it shares, and its own comes
 * first. Relations and lookups may lead to hidden tables, so a tool shows only {@link #shown}.
 */
public final class TableAnnotations {
  private final Session session;
  private final Business business;
  private final Catalog catalog;
  private final Dependencies dependencies;
  private final Map<Table, Inherited> found = new HashMap<>();

  public TableAnnotations(Session session) {
    this.session = session;
    business = session.business();
    catalog = session.unfilteredCatalog();
    dependencies = new Dependencies(catalog, List.of());
  }

  public Optional<Annotation> of(Table table) {
    return inherited(table).annotation();
  }

  /** With the annotation of the alias, if the statement reads the table through one. */
  public Optional<Annotation> of(TableReference reference) {
    return of(named(reference));
  }

  /** The alias by which the caller's statement reads a table, or else the table itself. */
  public Table named(TableReference reference) {
    Name name = reference.name();
    Table target = reference.table();
    String library = name.isQualified() ? name.qualifier().last() : session.defaultLibrary();
    if (library == null || (target.library().isNamed(library) && target.isNamed(name.last()))) {
      return target;
    }
    return catalog
        .table(library, name.last())
        .filter(alias -> dependencies.behindAliases(alias).equals(Optional.of(target)))
        .orElse(target);
  }

  /** Without what leads to hidden tables: see {@link VisibleAnnotations}. */
  public Optional<Annotation> shown(Table table) {
    return of(session.catalog().required(table)).flatMap(session.catalog().annotations()::shown);
  }

  public Inherited inherited(Table table) {
    Inherited known = found.get(table);
    if (known != null) {
      return known;
    }
    // While objects are being replaced, the cached catalog can show a view under itself.
    found.put(table, untraced(table));
    Inherited traced = business.annotations().isEmpty() ? own(table) : trace(table);
    Inherited result =
        new Inherited(
            traced
                .annotation()
                .map(
                    about ->
                        about.withFiltersSeenWith(
                            session.catalog().sight().visible(about.readByFilters()))),
            traced.doubts(),
            traced.untraced());
    found.put(table, result);
    return result;
  }

  /** Reads what many views need in a few statements, so that {@link #of} finds it in the cache. */
  public void readAhead(Collection<Table> tables) {
    List<Table> views = tables.stream().filter(Table::hasQuery).toList();
    if (views.isEmpty() || business.annotations().isEmpty()) {
      return;
    }
    try {
      dependencies.readAhead(views);
      List<Table> all =
          views.stream()
              .map(view -> dependencies.closure(new Base.OfTable(view), any -> false))
              .filter(under -> annotationsAmong(under).findAny().isPresent())
              .flatMap(Dependencies::tablesAmong)
              .distinct()
              .toList();
      StoredSql.readAhead(catalog, all);
      new ManyColumns(catalog, all).readAhead();
    } catch (Failure failure) {
      if (!PhysicalFiles.isUntold(failure)) {
        throw failure;
      }
    }
  }

  private Inherited trace(Table table) {
    if (table.aliasTarget() != null) {
      return dependencies
          .behindAliases(table)
          .map(this::inherited)
          .map(
              target ->
                  new Inherited(
                      withOwn(table, target.annotation().stream()),
                      target.doubts(),
                      target.untraced()))
          .orElseGet(() -> own(table));
    }
    if (table.kind() == TableKind.LOGICAL_FILE) {
      return ofLogicalFile(table);
    }
    try {
      return table.hasQuery() ? ofView(table) : own(table);
    } catch (Failure failure) {
      if (!PhysicalFiles.isUntold(failure)) {
        throw failure;
      }
      return untraced(table);
    }
  }

  private Inherited own(Table table) {
    return new Inherited(business.annotation(table), Map.of(), false);
  }

  /** An annotation of its own is taken to say all that matters. */
  private Inherited untraced(Table table) {
    Optional<Annotation> own = business.annotation(table);
    return new Inherited(own, Map.of(), own.isEmpty());
  }

  private Optional<Annotation> withOwn(Table table, Stream<Annotation> inherited) {
    return Stream.concat(business.annotation(table).stream(), inherited).reduce(Annotation::over);
  }

  private Inherited ofLogicalFile(Table logical) {
    List<Table> files = new PhysicalFiles(session).under(logical);
    Stream<Annotation> inherited =
        files.stream()
            .flatMap(
                file ->
                    business.annotation(file).map(about -> through(logical, about, file)).stream());
    return files.isEmpty()
        ? untraced(logical)
        : new Inherited(withOwn(logical, inherited), mayBeRenamed(logical, files), false);
  }

  /**
   * A field that no physical file has, where the logical file lacks an amount or a date of the same
   * type and size.
   */
  private Map<Column, Inherited.Doubt> mayBeRenamed(Table logical, List<Table> files) {
    Map<Column, Inherited.Doubt> doubts = new LinkedHashMap<>();
    for (Table file : files) {
      Annotation about = business.annotation(file).orElse(null);
      if (about == null
          || Stream.concat(about.decimals().keySet().stream(), about.formats().keySet().stream())
              .allMatch(name -> has(logical, name))) {
        continue;
      }
      List<Column> lacking =
          catalog.columns(file).stream()
              .filter(field -> about.decimals(field) > 0 || about.format(field) != null)
              .filter(field -> !has(logical, field.name()))
              .toList();
      for (Column column : catalog.columns(logical)) {
        if (files.stream().noneMatch(any -> has(any, column.name()))
            && business.annotation(logical).filter(own -> own.decodes(column)).isEmpty()) {
          lacking.stream()
              .filter(field -> isStoredAlike(field, column))
              .findFirst()
              .map(field -> new Inherited.Doubt(about.decimals(field), about.format(field)))
              .ifPresent(doubt -> doubts.putIfAbsent(column, doubt));
        }
      }
    }
    return doubts;
  }

  private boolean has(Table table, String name) {
    return catalog.columns(table).stream().anyMatch(column -> column.isNamed(name));
  }

  static boolean isStoredAlike(Column one, Column other) {
    return one.dataType().equals(other.dataType()) && Objects.equals(one.length(), other.length());
  }

  /** The figures must be right even where the caller is given only the logical file. */
  private Annotation through(Table logical, Annotation about, Table physical) {
    List<Column> columns = catalog.columns(logical);
    Predicate<String> shown = name -> columns.stream().anyMatch(column -> column.isNamed(name));
    Annotation shared = about.forFields(shown);
    return session.catalog().sees(physical)
        ? shared
        : shared.anonymous(TableName.of(logical), shown);
  }

  private Inherited ofView(Table view) {
    Set<Base> under = dependencies.closure(new Base.OfTable(view), any -> false);
    Optional<Annotation> any = annotationsAmong(under).findFirst();
    if (any.isEmpty()) {
      return under.contains(new Base.Unknown()) ? untraced(view) : own(view);
    }
    ViewBranch.Traced traced = ViewBranch.of(view, dependencies).orElse(null);
    if (traced == null) {
      return untraced(view);
    }
    List<ViewBranch> branches = traced.branches();
    Optional<Annotation> own = business.annotation(view);
    List<Column> columns = catalog.columns(view);
    ViewAnnotation gathered = new ViewAnnotation(this::inherited, traced.statement(), columns);
    for (int at = 0; at < columns.size(); at++) {
      int position = at;
      if (own.filter(about -> about.decodes(columns.get(position))).isEmpty()) {
        gathered.add(at, branches.stream().map(branch -> branch.origins().get(position)).toList());
      }
    }
    List<Annotation.Filter> filters =
        new ViewFilters(columns, this::of, session.catalog()::sees).of(branches);
    return new Inherited(
        withOwn(view, Stream.of(gathered.of(view, filters, any.get().origin()))),
        gathered.doubts(),
        own.isEmpty()
            && branches.stream()
                .flatMap(branch -> branch.references().stream())
                .anyMatch(reference -> inherited(reference.table()).untraced()));
  }

  private Stream<Annotation> annotationsAmong(Set<Base> bases) {
    return Dependencies.tablesAmong(bases).flatMap(table -> business.annotation(table).stream());
  }
}
