package io.db2imcp.query.annotation;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.catalog.dependency.StoredSql;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.guard.resolve.QueryResolver;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.query.arithmetic.Statement;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.parser.QueryParser;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.sql.tree.Reference;
import io.db2imcp.sql.tree.SelectItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The query of an SQL view, or one operand of its UNION, traced to the tables that it names.
 *
 * @param origins one for each column of the view
 * @param mixesRows whether a row depends on others that a later condition could no longer take out,
 *     as with a window function or a row limit
 */
record ViewBranch(
    List<Lineage.TableReference> references, List<ViewBranch.Origin> origins, boolean mixesRows) {
  /** How a column of the view is made. */
  enum Kind {
    /** It is a table's column, unchanged. */
    PASSED,
    /** Its values are some of a column's, as with MAX or COALESCE. */
    PICKED,
    /** It is the sum or the average of a column. */
    TOTAL,
    /** It is zero or null, which fits any way of storing values. */
    EMPTY,
    COMPUTED
  }

  /**
   * @param sources exactly one, unless it is computed or empty
   */
  record Origin(Kind kind, List<TableColumn> sources) {}

  /** A view's query, with its branches. */
  record Traced(Statement statement, List<ViewBranch> branches) {}

  private record BranchesOf(Table view) {}

  /** Cached. Empty if the catalog lacks the view's query, or it cannot be followed. */
  static Optional<Traced> of(Table view, Dependencies dependencies) {
    Catalog catalog = dependencies.catalog();
    return catalog
        .remembered(new BranchesOf(view), () -> trace(view, dependencies).stream().toList())
        .stream()
        .findFirst();
  }

  private static Optional<Traced> trace(Table view, Dependencies dependencies) {
    try {
      return StoredSql.queryOf(dependencies.catalog(), view)
          .flatMap(sql -> new Tracer(view, QueryParser.parse(sql), dependencies).traced());
    } catch (SqlSyntaxException | NotReadOnlyException e) {
      return Optional.empty();
    }
  }

  private record Tracer(Table view, ParsedQuery parsed, Dependencies dependencies) {
    private static final Set<Use> IN_A_VALUE =
        Set.of(Use.EXPRESSION, Use.SET_OPERATION, Use.SUBQUERY, Use.UNTRACED);

    Optional<Traced> traced() {
      if (mayReadATableFunction()) {
        return Optional.empty();
      }
      List<Optional<ViewBranch>> found = branches(parsed.query(), query -> query).toList();
      List<ViewBranch> branches = found.stream().flatMap(Optional::stream).toList();
      List<Lineage.TableReference> tables =
          branches.stream().flatMap(branch -> branch.references().stream()).toList();
      return branches.size() == found.size()
          ? Optional.of(new Traced(Statement.of(parsed, tables), branches))
          : Optional.empty();
    }

    /** Nothing tells where the columns of a site's table function come from. */
    private boolean mayReadATableFunction() {
      return parsed.tokens().stream().anyMatch(token -> token.is("TABLE"))
          && dependencies.of(view).stream()
              .anyMatch(
                  base ->
                      base instanceof Base.OfRoutine routine
                          && !Library.isIbms(routine.library().name()));
    }

    /**
     * @param whole puts a part of the query back under the WITH clauses that it may read
     */
    private Stream<Optional<ViewBranch>> branches(Query query, UnaryOperator<Query> whole) {
      if (query instanceof Query.With with) {
        return branches(with.body(), body -> whole.apply(new Query.With(with.tables(), body)));
      }
      if (query instanceof Query.Ordered ordered) {
        return branches(ordered.query(), whole);
      }
      // What EXCEPT takes away gives the view no values and no rows.
      if (query instanceof Query.SetOperation set) {
        boolean subtracts =
            parsed.tokens().stream().anyMatch(token -> token.is("EXCEPT"))
                && parsed.tokens().stream().noneMatch(token -> token.is("UNION"));
        return set.operands().stream()
            .limit(subtracts ? 1 : Long.MAX_VALUE)
            .flatMap(operand -> branches(operand, whole));
      }
      return Stream.of(branch(query, whole));
    }

    private Optional<ViewBranch> branch(Query query, UnaryOperator<Query> whole) {
      Resolution resolution = resolve(whole.apply(query));
      Lineage lineage = resolution.lineage();
      if (lineage.outputs().size() != dependencies.catalog().columns(view).size()
          || lineage.outputs().contains(new Lineage.UnlistedColumns())
          || !parsed.references().stream()
              .filter(name -> name.kind() == Reference.Kind.TABLE)
              .allMatch(name -> table(name.name()).isPresent())) {
        return Optional.empty();
      }
      List<Origin> origins = new ArrayList<>();
      for (Lineage.Output output : lineage.outputs()) {
        if (output instanceof Lineage.OutputColumn column && column.source() != null) {
          origins.add(new Origin(Kind.PASSED, List.of(column.source())));
        } else {
          Optional<Origin> ofItem =
              query instanceof Query.Block block
                  ? itemAt(block.items(), origins.size(), lineage.outputs().size())
                      .map(item -> origin(item.expression(), block, whole))
                  : Optional.empty();
          origins.add(ofItem.orElseGet(() -> new Origin(Kind.COMPUTED, computedWith(lineage))));
        }
      }
      boolean mixesRows =
          parsed.tokens().stream()
              .anyMatch(
                  token ->
                      Stream.of(
                              "OVER",
                              "FETCH",
                              "LIMIT",
                              "OFFSET",
                              "ROLLUP",
                              "CUBE",
                              "GROUPING",
                              "CONNECT")
                          .anyMatch(token::is));
      return Optional.of(new ViewBranch(lineage.references(), origins, mixesRows));
    }

    /** The item that gives a column, unless it is a star or lies between two. */
    private static Optional<SelectItem.Value> itemAt(
        List<SelectItem> items, int column, int columns) {
      int fromEnd = items.size() - (columns - column);
      Predicate<List<SelectItem>> plain =
          some -> some.stream().allMatch(SelectItem.Value.class::isInstance);
      if (column < items.size() && plain.test(items.subList(0, column + 1))) {
        return Optional.of((SelectItem.Value) items.get(column));
      }
      return fromEnd >= 0 && plain.test(items.subList(fromEnd, items.size()))
          ? Optional.of((SelectItem.Value) items.get(fromEnd))
          : Optional.empty();
    }

    private Origin origin(Expression value, Query.Block block, UnaryOperator<Query> whole) {
      if (isEmpty(value)) {
        return new Origin(Kind.EMPTY, List.of());
      }
      Kind kind = Kind.PICKED;
      Expression inner = value;
      while (inner instanceof Expression.Call call
          && call.name().last().matches("MIN|MAX|SUM|AVG|COALESCE|IFNULL|NULLIF")
          && !call.operands().isEmpty()
          && call.operands().stream().skip(1).allMatch(Tracer::isEmpty)) {
        kind = call.name().last().matches("SUM|AVG") ? Kind.TOTAL : kind;
        inner = call.operands().get(0);
      }
      Query alone =
          new Query.Block(
              false,
              List.of(new SelectItem.Value(inner, null)),
              block.from(),
              null,
              List.of(),
              null,
              null);
      Lineage lineage = resolve(whole.apply(alone)).lineage();
      if (lineage.outputs().get(0) instanceof Lineage.OutputColumn column
          && column.source() != null) {
        return new Origin(kind, List.of(column.source()));
      }
      return new Origin(Kind.COMPUTED, computedWith(lineage));
    }

    private static boolean isEmpty(Expression value) {
      return value instanceof Expression.Constant constant
          && constant.token().text().matches("(?i)0+(\\.0*)?|NULL|' *'");
    }

    private static List<TableColumn> computedWith(Lineage lineage) {
      return lineage.columns().entrySet().stream()
          .filter(column -> !Collections.disjoint(column.getValue(), IN_A_VALUE))
          .map(Map.Entry::getKey)
          .toList();
    }

    private Resolution resolve(Query query) {
      return new QueryResolver(dependencies.catalog(), (name, log) -> table(name), null)
          .resolve(
              new ParsedQuery(
                  parsed.tokens(), query, false, parsed.closingClauses(), parsed.references()));
    }

    /** The library of an unqualified name is that of the one such table under the view. */
    private Optional<Table> table(Name name) {
      List<Table> found =
          name.isQualified()
              ? dependencies.catalog().table(name.qualifier().last(), name.last()).stream().toList()
              : Dependencies.tablesAmong(dependencies.of(view))
                  .filter(base -> base.isNamed(name.last()))
                  .toList();
      return found.size() == 1 ? dependencies.behindAliases(found.get(0)) : Optional.empty();
    }
  }
}
