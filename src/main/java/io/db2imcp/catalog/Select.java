package io.db2imcp.catalog;

import io.db2imcp.config.LibrarySet;
import io.db2imcp.sql.Names;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A catalog query whose conditions depend on the call. Every value is bound. */
public final class Select {
  private static final int LONGEST_LIST = 300;

  private final String head;
  private final List<String> conditions = new ArrayList<>();
  private final List<Object> values = new ArrayList<>();
  private String grouping = "";

  /**
   * @param head the statement up to its WHERE clause
   */
  public Select(String head, Object... headValues) {
    this.head = head;
    Collections.addAll(values, headValues);
  }

  public Select where(String condition, Object... conditionValues) {
    conditions.add(condition);
    Collections.addAll(values, conditionValues);
    return this;
  }

  public Select whereName(String column, String name) {
    return where(column + " = " + Catalog.NAME, name);
  }

  public Select whereTable(Table table) {
    return whereName("TABLE_SCHEMA", table.library().name()).whereName("TABLE_NAME", table.name());
  }

  /**
   * The rows of these tables, and perhaps of others in their libraries, which the reader must drop.
   *
   * @param prefix of the columns TABLE_SCHEMA and TABLE_NAME
   */
  public Select whereMostlyAmong(List<Table> tables, String prefix) {
    return whereAnyIn(
            tables.stream().map(table -> table.library().name()).distinct().toList(),
            prefix + "TABLE_SCHEMA")
        .whereMostlyIn(tables.stream().map(Table::name).distinct().toList(), prefix + "TABLE_NAME");
  }

  /** As {@link #whereAnyIn}, but a very long list is left for the reader to apply. */
  public Select whereMostlyIn(List<String> names, String... columns) {
    return names.size() > LONGEST_LIST ? this : whereAnyIn(names, columns);
  }

  public Select groupBy(String columns) {
    grouping = " GROUP BY " + columns;
    return this;
  }

  /** Rows in which any of the columns holds one of the names. */
  public Select whereAnyIn(List<String> names, String... columns) {
    String markers = String.join(", ", Collections.nCopies(names.size(), Catalog.NAME));
    return names.isEmpty() ? where("1 = 0") : whereAny("%s IN (" + markers + ")", names, columns);
  }

  public Select whereAnyIn(LibrarySet libraries, String... columns) {
    return libraries.isAll()
        ? this
        : whereAnyIn(
            libraries.listed().stream().flatMap(name -> Names.readings(name).stream()).toList(),
            columns);
  }

  Select whereKindIn(List<TableKind> kinds) {
    return kinds.containsAll(TableKind.ALL)
        ? this
        : whereAnyIn(kinds.stream().map(TableKind::code).toList(), "TABLE_TYPE");
  }

  /** LIKE sees the padding of a system name, and names and texts may be in any case. */
  public Select whereAnyMatches(NameFilter filter, String... columns) {
    String like = "UPPER(RTRIM(%s)) LIKE CAST(? AS VARGRAPHIC(258) CCSID 1200)";
    return filter.matchesEverything() ? this : whereAny(like, List.of(filter.pattern()), columns);
  }

  /**
   * Leaves out the catalog views that Db2 puts into every SQL schema, unless the filter asks for
   * such a name. IBM's own libraries keep theirs.
   *
   * @param bySystem gives Y for a table that Db2 made
   */
  Select withoutSchemaViews(NameFilter filter, String bySystem) {
    return filter.pattern().matches("%*SYS.*")
        ? this
        : where(
            "(TABLE_NAME NOT LIKE 'SYS%' OR TABLE_SCHEMA LIKE 'QSYS%' OR TABLE_SCHEMA LIKE 'SYS%' OR "
                + bySystem
                + " <> 'Y')");
  }

  Select whereEachWordIn(SearchText text, String... columns) {
    text.words().forEach(word -> whereAnyMatches(word, columns));
    return this;
  }

  private Select whereAny(String test, List<String> testValues, String... columns) {
    List<String> tests = new ArrayList<>();
    for (String column : columns) {
      tests.add(test.formatted(column));
      values.addAll(testValues);
    }
    return where("(" + String.join(" OR ", tests) + ")");
  }

  public BoundSql then(String tail, Object... tailValues) {
    List<Object> all = new ArrayList<>(values);
    Collections.addAll(all, tailValues);
    String where = conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    return new BoundSql((head + where + grouping + " " + tail).strip(), all);
  }

  static BoundSql unionAll(List<BoundSql> queries) {
    List<@Nullable Object> all = new ArrayList<>();
    queries.forEach(query -> all.addAll(query.values()));
    return new BoundSql(
        queries.stream().map(BoundSql::text).collect(Collectors.joining(" UNION ALL ")), all);
  }

  /** Filters, sorts and cuts on the host. The order must be total, or pages would overlap. */
  public <T> Page<T> page(
      Catalog catalog, String order, Page.Request page, Function<Row, T> mapper) {
    BoundSql sql =
        then(
            "ORDER BY " + order + " OFFSET ? ROWS FETCH FIRST ? ROWS ONLY",
            page.offset(),
            page.limit() + 1);
    return Page.of(catalog.list(sql, mapper), page.limit());
  }
}
