package io.db2imcp.guard;

import io.db2imcp.audit.ColumnRead;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.allow.IbmNames;
import io.db2imcp.guard.dependents.DependencyWalk;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.OutputColumn;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.guard.statement.ObjectName;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/**
 * Finds the columns that one statement reads, for its audit record: those that it names, and those
 * underneath them. The caller never sees these, so they may name what is hidden from the caller.
 * For each column of a view or logical file, the walk finds the columns that it passes through.
 */
final class AuditedColumns extends DependencyWalk<Map<Column, List<TableColumn>>> {
  private static final Logger LOG = Logger.getLogger(AuditedColumns.class.getName());

  private final Analyser analyser;
  private final CallerRestrictions caller;
  private final Set<ColumnRead> noted = new LinkedHashSet<>();
  private final Set<Base> followed = new HashSet<>();
  private boolean incomplete;

  AuditedColumns(Analyser analyser, CallerRestrictions caller) {
    super(analyser.dependencies(), false, Map.of());
    this.analyser = analyser;
    this.caller = caller;
  }

  ColumnsRead readBy(Analysis.Complete statement) {
    statement.lineage().references().forEach(read -> note(read.table(), read.columns().keySet()));
    statement.indirectReads().forEach(this::noteRoutine);
    incomplete |= statement.sent().objects().stream().anyMatch(IbmNames::reachesAnyData);
    return new ColumnsRead(List.copyOf(noted), incomplete);
  }

  ColumnsRead readIn(Table table, Collection<Column> columns) {
    note(table, columns);
    return new ColumnsRead(List.copyOf(noted), incomplete);
  }

  /** Notes some columns of a table, or none if its rows are only counted. */
  private void note(Table table, Collection<Column> columns) {
    note(table, columns, read -> caller.masksOn(new Base.OfTable(table)).ruleOf(read) != null);
  }

  private void note(Table table, Collection<Column> columns, Predicate<TableColumn> isMasked) {
    for (Column column : columns) {
      TableColumn read = new TableColumn(table, column);
      note(read, isMasked.test(read));
    }
    of(table); // What a view tests or computes with is read, whichever columns are asked for.
  }

  /** What lies underneath is masked exactly if the column that the statement names is. */
  private void note(TableColumn read, boolean masked) {
    if (noted.add(new ColumnRead(read.toString(), masked))) {
      List<TableColumn> under = of(read.table()).getOrDefault(read.column(), List.of());
      incomplete |= under.isEmpty() && read.table().kind() == TableKind.LOGICAL_FILE;
      under.forEach(base -> note(base, masked));
    }
  }

  /** Of the tables that a function or a variable uses, notes each column that its SQL may read. */
  private void noteRoutine(Base object) {
    if (!(object instanceof Base.Named named) || !followed.add(object)) {
      return;
    }
    incomplete |= IbmNames.reachesAnyData(new ObjectName(named.library().name(), named.name()));
    if (object instanceof Base.OfTable || Library.isIbms(named.library().name())) {
      return;
    }
    try {
      List<Base> bases = dependencies.of(object);
      RoutineBody body =
          object instanceof Base.OfRoutine
              ? RoutineBody.of(catalog, named.library(), named.name())
              : RoutineBody.UNREAD;
      incomplete |= bases.contains(new Base.Unknown()) || body.mayReadOtherTables();
      Dependencies.tablesAmong(bases)
          .flatMap(table -> dependencies.behindAliases(table).stream())
          .forEach(
              table ->
                  note(
                      table,
                      catalog.columns(table).stream().filter(body::mayRead).toList(),
                      column -> false));
      bases.forEach(this::noteRoutine);
    } catch (Failure e) {
      notFollowed(e);
    }
  }

  @Override
  protected Map<Column, List<TableColumn>> visit(Table table) {
    try {
      return inherited(table);
    } catch (Failure e) {
      return notFollowed(e);
    }
  }

  /** The catalog's error could name what lies underneath, so the caller must not get it. */
  private Map<Column, List<TableColumn>> notFollowed(Failure e) {
    LOG.log(Level.FINE, "A column could not be followed for the audit record", e);
    return unknown();
  }

  @Override
  protected Map<Column, List<TableColumn>> unknown() {
    incomplete = true;
    return Map.of();
  }

  @Override
  protected Map<Column, List<TableColumn>> throughQuery(Table view, List<Base> bases) {
    bases.forEach(this::noteRoutine);
    Lineage query = queryOf(view, bases).flatMap(analyser::lineageOf).orElse(null);
    List<Column> columns = catalog.columns(view);
    if (query == null || query.outputs().size() != columns.size()) {
      return unknown();
    }
    query.references().forEach(read -> note(read.table(), read.usedColumns(), column -> false));
    Map<Column, List<TableColumn>> under = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      if (query.outputs().get(i) instanceof OutputColumn output && output.source() != null) {
        under.put(columns.get(i), List.of(output.source()));
      }
    }
    return under;
  }

  @Override
  protected Map<Column, List<TableColumn>> throughFields(Table file, List<Table> bases) {
    return catalog.columns(file).stream()
        .collect(Collectors.toMap(field -> field, field -> sameFields(field, bases)));
  }
}
