package io.db2imcp.guard.resolve;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.guard.resolve.Resolution.TableUse;
import io.db2imcp.guard.statement.Findings.Missing;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.From;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.sql.tree.SelectItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks a statement's queries, working out each one's result columns and where they come from. */
public final class QueryResolver {
  /** Db2's own limit. Without it, stars over stars could double the columns at every level. */
  private static final int MAX_COLUMNS = 8000;

  /** Of all table references and select lists together. Each takes some 300 bytes. */
  private static final int MAX_COLUMNS_IN_ALL = 50_000;

  /** A query's columns, and the scope that its ORDER BY sees behind them. */
  private record Result(List<QueryColumn> columns, Scope scope) {}

  private final List<Resolution.Found> found = new ArrayList<>();
  private final FindingsLog unresolved =
      new FindingsLog(finding -> found.add(new Resolution.Unresolved(finding)));
  private final ExpressionResolver expressions = new ExpressionResolver(this, found, unresolved);
  private final Map<Name, List<QueryColumn>> commonTables = new HashMap<>();
  final Set<String> localNames = new HashSet<>();
  private final Catalog catalog;
  private final Resolution.Tables tables;
  private final FromResolver from;
  private int columnsInAll;

  /** For one statement, whose unqualified tables are in the default library. */
  public QueryResolver(Catalog catalog, Resolution.Tables tables, @Nullable String defaultLibrary) {
    this.catalog = catalog;
    this.tables = tables;
    this.from = new FromResolver(this, expressions, defaultLibrary, new ArrayList<>());
  }

  public Resolution resolve(ParsedQuery statement) {
    Lineage lineage = Lineage.UNKNOWN;
    try {
      List<QueryColumn> result = query(statement.query(), Scope.EMPTY);
      lineage = new Lineage(result.stream().map(QueryColumn::output).toList(), from.references());
    } catch (FindingsLog.Stop stop) {
      found.add(new Resolution.Stopped(stop.reason));
    }
    List<Resolution.Marker> markers = expressions.markers.of(statement.tokens());
    return new Resolution(lineage, found, localNames, expressions.metOnlyColumns(), markers);
  }

  Optional<TableUse> table(From.Table reference) {
    Optional<TableUse> use =
        tables
            .find(reference.name(), unresolved)
            .map(table -> new TableUse(reference, table, catalog.columns(table)));
    use.ifPresent(found::add);
    return use;
  }

  List<QueryColumn> query(Query query, Scope outer) {
    return resolve(query, outer, null).columns();
  }

  /** Counts the columns of a table reference or a select list towards the statement's limit. */
  void count(List<QueryColumn> columns) {
    columnsInAll += columns.size();
    if (columnsInAll > MAX_COLUMNS_IN_ALL) {
      throw new FindingsLog.Stop(
          "The statement's tables and select lists have more than "
              + MAX_COLUMNS_IN_ALL
              + " columns together. Name fewer tables, and list columns in place of *");
    }
  }

  List<QueryColumn> columnsOf(Name commonTable) {
    return commonTables.getOrDefault(commonTable, List.of(QueryColumn.UNLISTED));
  }

  /** {@code defined} is the WITH definition whose body this is, which may refer to itself. */
  private Result resolve(Query query, Scope outer, Query.@Nullable CommonTable defined) {
    if (query instanceof Query.Block block) {
      return block(block, outer);
    }
    if (query instanceof Query.With with) {
      with.tables().forEach(table -> define(table, resolve(table.query(), outer, table).columns()));
      return resolve(with.body(), outer, null);
    }
    if (query instanceof Query.Ordered ordered) {
      Result result = resolve(ordered.query(), outer, defined);
      if (!ordered.keys().isEmpty()) {
        Relation own = new Relation(null, null, result.columns());
        ordered.keys().forEach(key -> sortKey(key, result, List.of(own)));
      }
      expressions.use(ordered.offset(), outer, Use.EXPRESSION);
      expressions.use(ordered.limit(), outer, Use.EXPRESSION);
      return result;
    }
    return new Result(
        query instanceof Query.SetOperation set
            ? setOperation(set, outer, defined)
            : values((Query.Values) query, outer),
        outer);
  }

  private void define(Query.CommonTable table, List<QueryColumn> result) {
    List<QueryColumn> columns = new ArrayList<>(QueryColumn.renamed(result, table.columns()));
    if (!table.addedColumns().isEmpty()) {
      // Which of them a star selects depends on the clause that added them.
      columns.add(QueryColumn.UNLISTED);
    }
    commonTables.put(table.name(), columns);
    localNames.add(table.name().last());
  }

  private Result block(Query.Block block, Scope outer) {
    List<Relation> relations = new ArrayList<>();
    List<QueryColumn> all = new ArrayList<>();
    for (From reference : block.from()) {
      all.addAll(from.reference(reference, relations, outer));
    }
    Scope scope = outer.inner(relations);
    List<QueryColumn> columns = new ArrayList<>();
    for (SelectItem item : block.items()) {
      columns.addAll(item(item, all, scope));
      if (columns.size() > MAX_COLUMNS) {
        throw new FindingsLog.Stop("A select list has more than " + MAX_COLUMNS + " columns");
      }
    }
    count(columns);
    expressions.condition(block.where(), scope, Use.PREDICATE);
    expressions.useAll(block.hierarchy(), scope, Use.PREDICATE);
    expressions.condition(block.having(), scope, Use.PREDICATE);
    if (block.groupBy() != null) {
      expressions.useAll(block.groupBy(), scope, Use.GROUPING);
      columns.forEach(column -> column.use(Use.GROUPING));
    }
    if (block.distinct()) {
      columns.forEach(column -> column.use(Use.DISTINCT));
    }
    return new Result(columns, scope);
  }

  private List<QueryColumn> item(SelectItem item, List<QueryColumn> all, Scope scope) {
    if (item instanceof SelectItem.Value value) {
      QueryColumn column = expressions.selected(value.expression(), scope);
      return List.of(value.alias() == null ? column : column.as(value.alias()));
    }
    SelectItem.Star star = (SelectItem.Star) item;
    List<QueryColumn> columns =
        (star.table() == null ? all : columnsOfRelation(star.table(), scope))
            .stream().filter(column -> column.kind() != QueryColumn.Kind.HIDDEN).toList();
    found.add(new Star(star, columns, scope.relations()));
    return columns.stream().map(QueryColumn::selected).toList();
  }

  private List<QueryColumn> columnsOfRelation(Name table, Scope scope) {
    List<Relation> relations = expressions.table(table, scope, false);
    if (relations.size() == 1) {
      return relations.get(0).columns;
    }
    if (relations.isEmpty()) {
      unresolved.missing(Missing.Kind.COLUMN, table + ".*", table.last(), List::of);
    }
    relations.forEach(relation -> relation.columns.forEach(column -> column.use(Use.UNTRACED)));
    return List.of(QueryColumn.UNLISTED);
  }

  private List<QueryColumn> values(Query.Values values, Scope outer) {
    values.rows().forEach(row -> expressions.useAll(row, outer, Use.EXPRESSION));
    List<Expression> first = values.rows().get(0);
    // A lone subquery can be a whole row.
    return first.size() == 1 && first.get(0) instanceof Expression.Subquery
        ? List.of(QueryColumn.UNLISTED)
        : Collections.nCopies(first.size(), QueryColumn.UNNAMED);
  }

  private List<QueryColumn> setOperation(
      Query.SetOperation set, Scope outer, Query.@Nullable CommonTable defined) {
    List<QueryColumn> first = query(set.operands().get(0), outer);
    first.forEach(column -> column.use(Use.SET_OPERATION));
    List<QueryColumn> combined = QueryColumn.combined(first, first);
    if (defined != null) {
      define(defined, combined);
    }
    for (Query operand : set.operands().subList(1, set.operands().size())) {
      List<QueryColumn> next = query(operand, outer);
      next.forEach(column -> column.use(Use.SET_OPERATION));
      combined = QueryColumn.combined(combined, next);
    }
    return combined;
  }

  private void sortKey(Expression key, Result result, List<Relation> own) {
    List<QueryColumn> columns = result.columns();
    // A sign before a constant leaves it the only operand.
    Expression unsigned = key;
    while (unsigned instanceof Expression.Operation && unsigned.operands().size() == 1) {
      unsigned = unsigned.operands().get(0);
    }
    if (unsigned instanceof Expression.Constant constant) {
      atPosition(constant.token(), columns).forEach(column -> column.use(Use.ORDERING));
      return;
    }
    // Alone, a result column's name hides a table's. In an expression it may mean either.

    Scope scope =
        key instanceof Expression.Column
            ? result.scope().inner(own)
            : result.scope().uncertainInner(own);
    expressions.use(key, scope, Use.ORDERING);
  }

  /** The columns that ORDER BY a constant could mean. */
  private static List<QueryColumn> atPosition(Token constant, List<QueryColumn> columns) {
    if (!constant.text().matches("\\d{1,4}")) {
      return columns;
    }
    int index = Integer.parseInt(constant.text()) - 1;
    int unlisted = columns.indexOf(QueryColumn.UNLISTED);
    if (unlisted >= 0 && unlisted <= index) {
      return columns.subList(unlisted, columns.size());
    }
    return index >= 0 && index < columns.size() ? List.of(columns.get(index)) : List.of();
  }
}
