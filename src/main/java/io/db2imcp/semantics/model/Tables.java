package io.db2imcp.semantics.model;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.TableName;
import io.db2imcp.business.YamlView;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.ManyColumns;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.index.Keys;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.session.PhysicalFiles;
import io.db2imcp.session.Session;
import io.db2imcp.session.VisibleCatalog;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the tables and views that definitions name, for one call. */
public final class Tables {
  /** All the columns of more tables than this could fill the memory. */
  private static final int MOST_READ_WHOLE = 50;

  private final Session session;
  private final Queries queries;
  private final MetricModel model;
  private final TableAnnotations annotations;
  private final boolean blanksAsNull;
  private final Map<TableName, Optional<ModelTable>> found = new HashMap<>();
  private final Set<TableName> read = new HashSet<>();

  /** For tables that were read in bulk, only the columns that some definition names. */
  private final Map<Table, List<Column>> namedColumns = new HashMap<>();

  Tables(Session session, Queries queries, boolean blanksAsNull) {
    this.blanksAsNull = blanksAsNull;
    this.session = session;
    this.queries = queries;
    model = session.business().model();
    annotations = new TableAnnotations(session);
  }

  Optional<Annotation> annotation(Table table) {
    return annotations.of(table);
  }

  /** Whether the caller may see a table, or all that a view names. */
  boolean sees(TableName name) {
    return name.isView()
        ? sees(model.view(name.name()).orElseThrow())
        : session.catalog().sees(name);
  }

  private boolean sees(YamlView view) {
    List<YamlView> under = model.viewsUnder(view);
    String byDefault =
        under.size() < view.unqualifiedTables().size() ? session.settings().defaultLibrary() : null;
    return under.stream().allMatch(this::sees)
        && Stream.concat(view.libraries().stream(), Stream.ofNullable(byDefault))
            .allMatch(session.catalog()::sees)
        && seesTables(view);
  }

  private boolean seesTables(YamlView view) {
    String byDefault = session.settings().defaultLibrary();
    return view.qualifiedTables().stream().allMatch(session.catalog()::sees)
        && (byDefault == null
            || view.unqualifiedTables().stream()
                .filter(name -> model.view(name).isEmpty())
                .allMatch(name -> session.catalog().sees(new TableName(byDefault, name))));
  }

  boolean sees(SqlExpression sql) {
    return sql.libraries().stream().allMatch(session.catalog()::sees)
        && sql.qualifiedTables().stream().allMatch(session.catalog()::sees);
  }

  /** Reads what is needed of many tables in a few statements, so that {@link #find} sends none. */
  void readAhead(Collection<TableName> names) {
    Catalog catalog = session.unfilteredCatalog();
    read.addAll(names);
    List<TableName> open =
        List.copyOf(
            session
                .catalog()
                .sight()
                .visible(names.stream().filter(name -> !name.isView()).toList()));
    TableName.readAhead(open, catalog);
    Set<Table> tables =
        open.stream()
            .flatMap(name -> catalog.table(name.library(), name.name()).stream())
            .filter(table -> table.aliasTarget() == null)
            .collect(Collectors.toSet());
    if (tables.size() > MOST_READ_WHOLE) {
      namedColumns.putAll(new ManyColumns(catalog, tables).named(session.business().columnNames()));
      tables.forEach(table -> namedColumns.putIfAbsent(table, List.of()));
    } else {
      new ManyColumns(catalog, tables).readAhead();
    }
    annotations.readAhead(tables);
    // A logical file has the keys of its physical file.
    Stream<Table> physical = new PhysicalFiles(session).under(tables).stream();
    Keys.readAhead(catalog, Stream.concat(tables.stream(), physical).distinct().toList());
  }

  boolean isRead(TableName name) {
    return read.contains(name) || found.containsKey(name);
  }

  /** Empty if it does not exist, or is hidden from the caller. */
  Optional<ModelTable> find(TableName name) {
    if (!found.containsKey(name)) {
      found.put(
          name,
          !sees(name) ? Optional.empty() : name.isView() ? usableView(name) : table(name, session));
    }
    return Objects.requireNonNull(found.get(name));
  }

  /**
   * @param subject the definition that names the table
   */
  ModelTable require(TableName name, String subject) {
    return find(name)
        .or(
            () ->
                !sees(name)
                    ? Optional.empty()
                    : name.isView() ? Optional.of(view(name)) : table(name, session.fresh()))
        .orElseThrow(
            () ->
                Failure.notFound(
                    subject
                        + " is unusable. "
                        + (sees(name)
                            ? session.catalog().noSuchTable(name.library(), name.name())
                            : "It needs a table that you may not see.")));
  }

  private Optional<ModelTable> table(TableName name, Session session) {
    VisibleCatalog catalog = session.catalog();
    return catalog
        .exactTable(name.library(), name.name())
        .filter(
            named ->
                named.aliasTarget() == null
                    || catalog.sees(
                        new TableName(named.aliasTarget().library(), named.aliasTarget().name())))
        .map(
            named -> {
              Table target = catalog.target(named);

              return new ModelTable(
                  named.qualifiedName(),
                  Stream.concat(
                          Stream.of(named, target),
                          new PhysicalFiles(session).under(target).stream())
                      .distinct()
                      .toList(),
                  null,
                  Optional.ofNullable(namedColumns.get(target))
                      .orElseGet(() -> catalog.columns(target)),
                  annotations.of(named),
                  blanksAsNull,
                  UnaryOperator.identity());
            });
  }

  /** A view that is refused or does not fit must not spoil questions that do not need it. */
  private Optional<ModelTable> usableView(TableName name) {
    try {
      return Optional.of(view(name));
    } catch (Failure failure) {
      if (!Model.isAboutADefinition(failure)) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  private ModelTable view(TableName name) {
    YamlView view = model.view(name.name()).orElseThrow();
    CommonTables common = new CommonTables(model);
    List<Column> columns =
        queries.describe(
            session,
            SubmittedSql.byServer(
                common.before("SELECT * FROM " + common.include(view, UnaryOperator.identity()))));
    return new ModelTable(
        view.name(),
        List.of(),
        view,
        columns,
        model.viewAnnotations().stream().filter(about -> about.table().equals(name)).findFirst(),
        false,
        blanksAsNull ? new BlankSafeViews(session)::of : UnaryOperator.identity());
  }
}
