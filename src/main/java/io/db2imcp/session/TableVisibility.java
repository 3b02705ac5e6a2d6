package io.db2imcp.session;

import io.db2imcp.access.Rights;
import io.db2imcp.access.Sight;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one decision on whether a caller may see a table. It asks the catalog nothing unless the
 * caller's roles have {@code tables} or {@code deny}. What it then asks is cached, and a list takes
 * a few statements however long it is.
 */
public final class TableVisibility implements Sight {
  private static final int MOST_ROWS_IN_ONE_READ = 50_000;
  private static final int MOST_ELSEWHERE = 3;

  private final Catalog catalog;
  private final Rights rights;

  /** Only a denial follows a table into what is built on it. */
  private final Dependencies dependencies;

  public TableVisibility(Catalog catalog, Rights rights) {
    this.catalog = catalog;
    this.rights = rights;
    dependencies =
        new Dependencies(
            catalog, rights.grant().denied().isEmpty() ? List.of() : rights.protectedLibraries());
  }

  @Override
  public boolean sees(String library) {
    return rights.allows(library, catalog);
  }

  /** Only a denial makes this ask the catalog, for what the table is built on. */
  public boolean sees(Table table) {
    return Table.isDummy(table.library().name(), table.name())
        || (rights.allows(table.library())
            && rights.grant().shows(table)
            && !isBuiltOnDenied(table));
  }

  /**
   * Under {@code tables} or {@code deny} the table is looked up, since it may have a second name.
   */
  public boolean sees(TableName name) {
    if (!sees(name.library()) || !hidesTables()) {
      return sees(name.library());
    }
    return catalog
        .table(name.library(), name.name())
        .map(this::sees)
        .orElseGet(() -> rights.grant().shows(name));
  }

  boolean hidesTables() {
    return rights.grant().mayHideTables();
  }

  private boolean isBuiltOnDenied(Table table) {
    if (rights.grant().denied().isEmpty()) {
      return false;
    }
    Set<Base> all = dependencies.closure(new Base.OfTable(table), any -> true);
    return all.contains(new Base.Unknown())
        || Dependencies.tablesAmong(all).anyMatch(rights.grant()::denies);
  }

  @Override
  public Set<TableName> visible(Collection<TableName> tables) {
    List<TableName> inSight =
        tables.stream().distinct().filter(table -> sees(table.library())).toList();
    if (hidesTables()) {
      TableName.readAhead(inSight, catalog);
      readAhead(
          inSight.stream()
              .flatMap(name -> catalog.table(name.library(), name.name()).stream())
              .toList());
    }
    return inSight.stream().filter(this::sees).collect(Collectors.toSet());
  }

  private void readAhead(List<Table> tables) {
    if (!rights.grant().denied().isEmpty()) {
      dependencies.readAhead(tables.stream().filter(rights.grant()::shows).toList());
    }
  }

  /** Those of the rows whose table the caller may see, in their order. */
  public <T> List<T> keep(List<T> rows, Function<T, Table> tableOf) {
    readAhead(rows.stream().map(tableOf).toList());
    return rows.stream().filter(row -> sees(tableOf.apply(row))).toList();
  }

  /** As {@link #keep}, for rows that have only their table's name. */
  public <T> List<T> keepNamed(List<T> rows, Function<T, TableName> nameOf) {
    Set<TableName> seen = visible(rows.stream().map(nameOf).toList());
    return rows.stream().filter(row -> seen.contains(nameOf.apply(row))).toList();
  }

  /** The names in a library that a wrong one may have meant. */
  public List<String> namesNear(String library, String wrong) {
    return keepNamed(
        NearNames.of(wrong, catalog.tableSpellings(library)), name -> new TableName(library, name));
  }

  /** What a caller may have meant by a table that a library lacks, the likeliest first. */
  public List<String> suggestions(String library, String wrong) {
    return Stream.concat(
            namesElsewhere(library, wrong).stream(), namesNear(library, wrong).stream())
        .toList();
  }

  /**
   * As {@code LIBRARY.NAME}, the tables of this name in other libraries that the caller may see.
   */
  private List<String> namesElsewhere(String library, String name) {
    return keep(
            catalog.tablesNamed(name).stream()
                .filter(table -> !table.library().isNamed(library) && !table.isSchemaCatalogView())
                .toList(),
            table -> table)
        .stream()
        .map(Table::qualifiedName)
        .sorted()
        .limit(MOST_ELSEWHERE)
        .toList();
  }

  /**
   * A page of a list in visible libraries. Hidden rows count neither in its offset nor in its size.
   */
  <T> Page<T> page(
      Page.Request wanted, Function<Page.Request, Page<T>> read, UnaryOperator<List<T>> keep) {
    if (!hidesTables()) {
      return read.apply(wanted);
    }
    List<T> kept = new ArrayList<>();
    long needed = (long) wanted.offset() + wanted.limit() + 1;
    Page.Request next = new Page.Request(0, (int) Math.min(MOST_ROWS_IN_ONE_READ, needed * 2));
    for (boolean more = true; more && kept.size() < needed; ) {
      Page<T> part = read.apply(next);
      kept.addAll(keep.apply(part.rows()));
      more = part.truncated();
      next =
          new Page.Request(
              next.offset() + next.limit(), Math.min(MOST_ROWS_IN_ONE_READ, next.limit() * 8));
    }
    return Page.of(kept, wanted);
  }
}
