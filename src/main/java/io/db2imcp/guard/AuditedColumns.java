package io.db2imcp.guard;

import io.db2imcp.audit.CallFacts;
import io.db2imcp.audit.ColumnRead;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Dependencies.Base;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.dependents.DependencyWalk;
import io.db2imcp.guard.mask.DeclaredMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.OutputColumn;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.session.Session;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/**
 * Notes the columns that a statement reads, for its audit record: those that it names, and those
 * underneath them. The caller never sees these, so they may name what is hidden from the caller.
 * For each column of a view or logical file, the walk finds the columns that it passes through.
 */
public final class AuditedColumns extends DependencyWalk<Map<Column, List<TableColumn>>> {
  private static final Logger LOG = Logger.getLogger(AuditedColumns.class.getName());

  private final Analyser analyser;
  private final CallerRestrictions caller;
  private final CallFacts facts;
  private final Set<ColumnRead> noted = new HashSet<>();

  /** Logical files are followed to all masked tables, even where the caller's roles lift masks. */
  AuditedColumns(Session session, Analyser analyser, DeclaredMasks all) {
    super(analyser.catalog(), false, all::tables, Map.of(), Map.of(), Map.of());
    this.analyser = analyser;
    this.caller = new CallerRestrictions(session.rights(), analyser);
    this.facts = session.facts();
  }

  public void note(Lineage lineage) {
    if (lineage == Lineage.UNKNOWN) {
      facts.columnsIncomplete();
    }
    lineage.references().forEach(read -> note(read.table(), read.columns().keySet()));
  }

  /** Notes some columns of a table, or none if its rows are only counted. */
  public void note(Table table, Collection<Column> columns) {
    note(table, columns, read -> caller.masksIn(table.library()).ruleOf(read) != null);
  }

  private void note(Table table, Collection<Column> columns, Predicate<TableColumn> isMasked) {
    for (Column column : columns) {
      TableColumn read = new TableColumn(table, column);
      note(read, isMasked.test(read));
    }
    if (table.kind() == TableKind.VIEW) {
      of(table); // What a view tests or computes with is read, whichever columns are asked for.
    }
  }

  /** What lies underneath is masked exactly if the column that the statement names is. */
  private void note(TableColumn read, boolean masked) {
    ColumnRead column = new ColumnRead(read.toString(), masked);
    if (noted.add(column)) {
      facts.read(column);
      List<TableColumn> under = of(read.table()).getOrDefault(read.column(), List.of());
      if (under.isEmpty() && read.table().kind() == TableKind.LOGICAL_FILE) {
        facts.columnsIncomplete();
      }
      under.forEach(base -> note(base, masked));
    }
  }

  @Override
  protected Map<Column, List<TableColumn>> visit(Table table) {
    try {
      return table.kind().isViewOrLogicalFile() ? inherited(table) : Map.of();
    } catch (Failure e) {
      // The catalog's error could name what lies underneath, so the caller must not get it.
      LOG.log(Level.FINE, "A column could not be followed for the audit record", e);
      facts.columnsIncomplete();
      return Map.of();
    }
  }

  @Override
  protected Map<Column, List<TableColumn>> throughView(Table view, List<Base> bases) {
    Lineage query = queryOf(view, bases).flatMap(analyser::lineageOf).orElse(null);
    if (query == null || query.outputs().size() != catalog.columns(view).size()) {
      facts.columnsIncomplete();
      return Map.of();
    }
    query.references().forEach(read -> note(read.table(), read.usedColumns(), column -> false));
    Map<Column, List<TableColumn>> under = new HashMap<>();
    List<Column> columns = catalog.columns(view);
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
