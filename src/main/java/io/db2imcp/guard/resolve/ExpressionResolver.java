package io.db2imcp.guard.resolve;

import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.guard.resolve.Scope.Match;
import io.db2imcp.guard.statement.Findings.Missing;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.tree.Comparison;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Name;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the names and subqueries in expressions, and records how each column is used. */
final class ExpressionResolver {
  /** Values spelt like a column, which a real column of the same name would hide. */
  private static final Set<String> KEYWORD_VALUES =
      Names.setOf(
          "DEFAULT LEVEL CONNECT_BY_ISCYCLE CONNECT_BY_ISLEAF TRUE FALSE UNKNOWN INF INFINITY NAN SNAN");

  /** Built-in global variables. Like special registers, they describe only the connection. */
  private static final Map<String, Set<String>> VARIABLES =
      Map.of(
          "QSYS2",
          Names.setOf("JOB_NAME PROCESS_ID SERVER_MODE_JOB_NAME THREAD_ID"),
          "SYSIBM",
          Names.setOf(
              "CLIENT_HOST CLIENT_IPADDR CLIENT_PORT PACKAGE_NAME PACKAGE_SCHEMA"
                  + " PACKAGE_VERSION ROUTINE_SCHEMA ROUTINE_SPECIFIC_NAME ROUTINE_TYPE"));

  final MarkerUses markers = new MarkerUses();
  private final QueryResolver queries;
  private final List<Resolution.Found> found;
  private final FindingsLog unresolved;
  private boolean metOnlyColumns = true;

  ExpressionResolver(QueryResolver queries, List<Resolution.Found> found, FindingsLog unresolved) {
    this.queries = queries;
    this.found = found;
    this.unresolved = unresolved;
  }

  /** The column that a select item yields. Only a bare column name passes its values through. */
  QueryColumn selected(Expression expression, Scope scope) {
    if (!(expression instanceof Expression.Column bare)) {
      use(expression, scope, Use.EXPRESSION);
      return QueryColumn.UNNAMED;
    }
    Match match = column(bare.name(), scope);
    if (match.columns().size() == 1 && !match.unlisted()) {
      return match.columns().get(0).selected(bare.name().last());
    }
    match.columns().forEach(column -> column.use(Use.EXPRESSION));
    return QueryColumn.computed(bare.name().last());
  }

  /** Resolves a condition, and notes the literals that each column is compared with. */
  void condition(@Nullable Expression condition, Scope scope, Use use) {
    if (condition != null) {
      use(condition, scope, use);
      for (Comparison comparison : Comparison.in(condition)) {
        scope.origin(comparison.column()).ifPresent(column -> column.compared(comparison));
      }
    }
  }

  void useAll(List<Expression> expressions, Scope scope, Use use) {
    for (Expression expression : expressions) {
      use(expression, scope, use);
    }
  }

  void use(@Nullable Expression expression, Scope scope, Use use) {
    if (expression instanceof Expression.Predicate test) {
      markers.note(test, scope);
    }
    if (expression instanceof Expression.Column bare) {
      useColumn(bare.name(), scope, use);
    } else if (expression instanceof Expression.TableDesignator designator) {
      useTable(designator, scope, use);
    } else if (expression instanceof Expression.Subquery subquery) {
      queries.query(subquery.query(), scope).forEach(column -> column.use(Use.SUBQUERY));
    } else if (expression instanceof Expression.Predicate test
        && test.operator().equals("EXISTS")
        && test.operands().get(0) instanceof Expression.Subquery subquery) {
      queries.query(subquery.query(), scope); // EXISTS makes no use of the select list.
    } else if (use == Use.EXPRESSION
        && expression instanceof Expression.Call call
        && isCountOfColumn(call)) {
      useAll(call.operands(), scope, Use.COUNT);
    } else if (expression != null) {
      useAll(expression.operands(), scope, use);
    }
  }

  private static boolean isCountOfColumn(Expression.Call call) {
    return List.of("COUNT", "COUNT_BIG").contains(call.name().toString())
        && call.operands().size() == 1
        && call.operands().get(0) instanceof Expression.Column;
  }

  void useColumn(Name name, Scope scope, Use use) {
    column(name, scope).columns().forEach(column -> column.use(use));
  }

  private void useTable(Expression.TableDesignator designator, Scope scope, Use use) {
    List<Relation> relations = table(designator.table(), scope, false);
    if (relations.isEmpty()) {
      useColumn(designator.table(), scope, use);
    } else if (designator.readsRow()) {
      relations.forEach(relation -> relation.columns.forEach(column -> column.use(Use.ROW_HASH)));
    }
  }

  /** The columns that a name could mean. If none, it is built in, a variable or unresolved. */
  private Match column(Name name, Scope scope) {
    Match match = scope.column(name);
    metOnlyColumns &= !match.columns().isEmpty();
    boolean ofTable =
        name.isQualified() && !table(name.qualifier(), scope, match.unlisted()).isEmpty();
    if (match.isEmpty() && (ofTable || !isBuiltIn(name))) {
      if (ofTable || !name.isQualified()) {
        missing(name, scope.allCandidates(name));
      } else {
        found.add(new Resolution.Variable(name));
      }
    }
    return match;
  }

  /** The relations that a qualifier, or the T of {@code RRN(T)}, means; none if it means none. */
  List<Relation> table(Name name, Scope scope, boolean ofUnlistedColumn) {
    List<Relation> relations = scope.called(name);
    if (!relations.isEmpty()) {
      ExposedName meaning = Objects.requireNonNull(relations.get(0).exposed);
      found.add(new Resolution.Qualifier(name, meaning, ofUnlistedColumn));
    }
    return relations;
  }

  boolean metOnlyColumns() {
    return metOnlyColumns;
  }

  private static boolean isBuiltIn(Name name) {
    if (name.isQualified()) {
      return VARIABLES.getOrDefault(name.qualifier().toString(), Set.of()).contains(name.last());
    }
    return KEYWORD_VALUES.contains(name.last())
        || VARIABLES.values().stream().anyMatch(names -> names.contains(name.last()));
  }

  private void missing(Name name, List<Relation> candidates) {
    String table = candidates.size() == 1 ? candidates.get(0).tableName : null;
    unresolved.missing(
        Missing.Kind.COLUMN,
        table == null ? name.toString() : table + "." + name.last(),
        name.last(),
        () -> candidates.stream().flatMap(Relation::columnNames).distinct().toList());
  }
}
