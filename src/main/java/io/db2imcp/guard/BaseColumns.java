package io.db2imcp.guard;

import io.db2imcp.audit.CallFacts;
import io.db2imcp.audit.ColumnRead;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.Lineage.TableColumn;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Notes the columns that a statement reads, for its audit record: those that it names, and those
 * underneath them. The caller never sees these, so they may name what is hidden from the caller.
 */
public final class BaseColumns {
  private static final Logger LOG = Logger.getLogger(BaseColumns.class.getName());

  private final Catalog catalog;
  private final Protections forCaller;
  private final Protection forAnyone;
  private final CallFacts facts;
  private final Function<Table, Optional<Lineage>> views;
  private final Map<Table, Optional<Lineage>> entered = new HashMap<>();
  private final Set<ColumnRead> found = new HashSet<>();

  /**
   * @param forAnyone under every mask, those lifted for this caller too
   * @param views the lineage of a view's query; empty if that cannot be read
   */
  BaseColumns(
      Catalog catalog,
      Protections forCaller,
      Protection forAnyone,
      Function<Table, Optional<Lineage>> views,
      CallFacts facts) {
    this.catalog = catalog;
    this.forCaller = forCaller;
    this.forAnyone = forAnyone;
    this.views = views;
    this.facts = facts;
  }

  public void note(Lineage lineage) {
    if (lineage == Lineage.UNKNOWN) {
      facts.columnsIncomplete();
    }
    lineage.references().forEach(read -> note(read.table(), read.columns().keySet()));
  }

  /**
   * @param columns none for a table whose rows are only counted
   */
  public void note(Table table, Collection<Column> columns) {
    for (Column column : columns) {
      TableColumn read = new TableColumn(table, column);
      note(read, forCaller.ruleOf(read) != null);
    }
    enter(table);
  }

  /** What lies underneath is masked exactly if the column that the statement names is. */
  private void note(TableColumn read, boolean masked) {
    ColumnRead column = new ColumnRead(read.toString(), masked);
    if (found.add(column)) {
      facts.read(column);
      sources(read).forEach(source -> note(source, column.masked()));
    }
  }

  /** The columns that this one passes through unchanged. */
  private List<TableColumn> sources(TableColumn read) {
    if (read.table().kind().code().equals("L")) {
      List<TableColumn> fields = orElse(() -> forAnyone.fieldsUnder(read), List.of());
      if (fields.isEmpty()) {
        facts.columnsIncomplete();
      }
      return fields;
    }
    return enter(read.table())
        .map(view -> view.outputs().get(catalog.columns(read.table()).indexOf(read.column())))
        .map(output -> output instanceof Lineage.OutputColumn column ? column.source() : null)
        .stream()
        .toList();
  }

  /** What a view tests or computes with counts as read, whichever of its columns is asked for. */
  private Optional<Lineage> enter(Table table) {
    if (!table.kind().code().equals("V") || IbmNames.isLibrary(table.library().name())) {
      return Optional.empty();
    }
    if (!entered.containsKey(table)) {
      Optional<Lineage> query =
          orElse(() -> views.apply(table), Optional.<Lineage>empty())
              .filter(view -> view.outputs().size() == catalog.columns(table).size());
      entered.put(table, query);
      query.ifPresentOrElse(
          view -> view.references().forEach(this::noteUsed), facts::columnsIncomplete);
    }
    return entered.getOrDefault(table, Optional.empty());
  }

  private void noteUsed(Lineage.TableReference read) {
    used(read).forEach(column -> note(new TableColumn(read.table(), column), false));
    enter(read.table());
  }

  /** The catalog's error could name what lies underneath, so the caller must not get it. */
  private static <T> T orElse(Supplier<T> lookUp, T unknown) {
    try {
      return lookUp.get();
    } catch (Failure e) {
      LOG.log(Level.FINE, "A column could not be followed for the audit record", e);
      return unknown;
    }
  }

  private static List<Column> used(Lineage.TableReference reference) {
    return reference.columns().entrySet().stream()
        .filter(read -> !read.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .toList();
  }
}
