package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Db2Error;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads a whole query: common table expressions, set operators, VALUES and row limits. */
final class Queries {
  private final Context context;
  private final Tokens in;
  private final Scope scope;
  private boolean summarizes;

  Queries(Context context, Scope outer) {
    this.context = context;
    this.in = context.in();
    this.scope = outer.nested();
  }

  Query query() {
    return query(false);
  }

  /** The query of a cursor, with the clauses that only that may have. */
  Query statement() {
    Query query = query(true);
    while (closingClause()) {
      in.take("ROWS", "ROW");
    }
    if (in.at("FETCH FIRST")) {
      throw Db2Error.DEMO_LIMIT.with("FETCH FIRST after the closing clauses");
    }
    return query;
  }

  private boolean closingClause() {
    if (in.take("OPTIMIZE FOR")) {
      return in.take("ALL") || in.integer() >= 0;
    }
    if (in.take("FOR UPDATE OF")) {
      return !in.list(in::name).isEmpty();
    }
    return in.take(
        "FOR READ ONLY",
        "FOR FETCH ONLY",
        "FOR UPDATE",
        "WITH UR",
        "WITH CS",
        "WITH RS",
        "WITH RR",
        "WITH NC",
        "KEEP LOCKS",
        "SKIP LOCKED DATA",
        "USE CURRENTLY COMMITTED",
        "WAIT FOR OUTCOME");
  }

  private Query query(boolean outermost) {
    if (in.take("WITH")) {
      in.take("RECURSIVE");
      do {
        commonTable(outermost);
      } while (in.take(","));
    }
    Query query;
    if (in.at("SELECT") && in.find("UNION", "EXCEPT", "INTERSECT") < 0) {
      Select select = new Select(context, scope);
      query = select.read(true, outermost);
      summarizes = select.summarizes();
    } else {
      query = sorted(combined(this::intersection, "UNION", "EXCEPT"));
    }
    return query.withSql(query.sql() + rowLimit());
  }

  private void commonTable(boolean outermost) {
    String name = in.name();
    List<String> names = in.at("(") ? in.enclosedList(in::name) : List.of();
    in.expect("AS");
    Queries inner = new Queries(context, scope);
    Query query = in.enclosed(() -> isRecursive(name) ? recursive(name, names) : inner.query());
    in.refuseAsLimit("SEARCH", "CYCLE");
    Query inline = query.renamed(name, names).withSql("(" + query.sql() + ")");
    scope.tables.put(
        name,
        new Scope.CommonTable(
            outermost && inner.summarizes
                ? Lateral.summary(query, context).map(inline::withSql).orElse(inline)
                : inline,
            inline));
  }

  /** Whether the table's own name stands as a table after its first UNION ALL. */
  private boolean isRecursive(String name) {
    int start = in.position();
    int union = in.find("UNION ALL");
    boolean found = false;
    if (union >= 0) {
      in.moveTo(union);
      for (int depth = 0; depth >= 0 && !in.atEnd(); in.next()) {
        depth += in.at("(") ? 1 : in.at(")") ? -1 : 0;
        found |=
            in.at("FROM", "JOIN", ",")
                && in.peek(1).isName()
                && in.peek(1).name().equals(name)
                && !in.peek(2).is(".");
      }
    }
    in.moveTo(start);
    return found;
  }

  private Query recursive(String name, List<String> names) {
    String table = "R" + in.position();
    Query first = operand().renamed(name, names);
    scope.tables.put(name, new Scope.CommonTable(first.withSql(table), first.withSql(table)));
    List<String> steps = new ArrayList<>();
    Query all = first;
    while (in.take("UNION ALL")) {
      Query step = operand();
      all = combine(all, "UNION ALL", step);
      steps.add(step.sql());
    }
    // H2 takes the column types from the first operand alone.
    List<Expr> widened = new ArrayList<>();
    for (Column column : all.columns()) {
      widened.add(Expr.of(Column.h2(widened.size()), column.type(), true).heldAs(column.type()));
    }
    return all.withSql(
        "WITH RECURSIVE %s(%s) AS (SELECT %s FROM (%s) UNION ALL (%s)) SELECT * FROM %1$s"
            .formatted(
                table,
                Query.columnList(widened.size()),
                Expr.join(widened),
                first.sql(),
                String.join(" UNION ALL ", steps)));
  }

  private Query intersection() {
    return combined(this::operand, "INTERSECT");
  }

  private Query combined(Supplier<Query> operand, String... operators) {
    Query query = operand.get();
    while (in.at(operators)) {
      String operator = in.choose("UNION ALL", "UNION", "EXCEPT", "INTERSECT");
      in.take("DISTINCT");
      query = combine(query, operator, operand.get());
    }
    return query;
  }

  static Query combine(Query left, String operator, Query right) {
    if (left.columns().size() != right.columns().size()) {
      throw Db2Error.OPERAND_WIDTH.with();
    }
    List<Column> columns = new ArrayList<>();
    for (Column a : left.columns()) {
      Column b = right.columns().get(columns.size());
      DataType type =
          Casts.common(
              List.of(a.type(), b.type()), () -> Db2Error.INCOMPATIBLE_RESULTS.with(operator));
      // Db2 names a column of the result only when both operands agree on the name.
      columns.add(
          Column.of(a.name().equals(b.name()) ? a.name() : "", type, a.nullable() || b.nullable()));
    }
    return new Query("(" + left.sql() + ") " + operator + " (" + right.sql() + ")", columns);
  }

  private Query operand() {
    if (in.at("(")) {
      Query inner = in.enclosed(() -> new Queries(context, scope).query());
      return in.at("ORDER", "FETCH", "LIMIT", "OFFSET")
          ? inner.withSql("SELECT * FROM (" + inner.sql() + ")")
          : inner;
    }
    return in.take("VALUES") ? values() : new Select(context, scope).read(false, false);
  }

  private Query values() {
    Expressions expressions = new Expressions(context, scope);
    List<List<Expr>> rows =
        in.list(
            () ->
                new ArrayList<>(
                    in.atRow()
                        ? in.enclosedList(expressions::value)
                        : List.of(expressions.value())));
    int width = rows.get(0).size();
    if (rows.stream().anyMatch(row -> row.size() != width)) {
      throw Db2Error.OPERAND_WIDTH.with();
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      int column = i;
      List<Expr> alike =
          new Casts(context, scope)
              .unified(rows.stream().map(row -> row.get(column)).toList(), "VALUES");
      for (int row = 0; row < rows.size(); row++) {
        rows.get(row).set(column, alike.get(row));
      }
      columns.add(Expr.over(alike, "", alike.get(0).type()).column());
    }
    return new Query(
        rows.size() == 1
            ? "SELECT " + Query.selectList(rows.get(0))
            : "SELECT * FROM (VALUES "
                + String.join(", ", rows.stream().map(row -> "(" + Expr.join(row) + ")").toList())
                + ") V("
                + Query.columnList(columns.size())
                + ")",
        columns);
  }

  /** Reads the ORDER BY of a set operation, which takes result columns only. */
  private Query sorted(Query query) {
    if (!in.take("ORDER BY")) {
      return query;
    }
    Expressions expressions = new Expressions(context, scope);
    List<String> keys =
        in.list(
            () -> {
              int position = Select.resultColumn(in, query.columns());
              if (position == 0) {
                throw Db2Error.BAD_ORDER.with();
              }
              return position + expressions.direction();
            });
    return query.withSql(query.sql() + " ORDER BY " + String.join(", ", keys));
  }

  private String rowLimit() {
    String count = in.take("LIMIT") ? rowCount() : "";
    String offset = "";
    if (!count.isEmpty() && in.take(",")) {
      offset = count;
      count = rowCount();
    } else if (in.take("OFFSET")) {
      offset = rowCount();
      if (count.isEmpty()) {
        in.expect("ROWS", "ROW");
      }
    }
    if (count.isEmpty() && in.take("FETCH FIRST", "FETCH NEXT")) {
      count = in.at("ROW", "ROWS") ? "1" : rowCount();
      in.expect("ROWS", "ROW");
      in.expect("ONLY");
    }
    return (offset.isEmpty() ? "" : " OFFSET " + offset + " ROWS")
        + (count.isEmpty() ? "" : " FETCH FIRST " + count + " ROWS ONLY");
  }

  private String rowCount() {
    return new Casts(context, scope)
        .cast(new Expressions(context, scope).value(), DataType.BIGINT)
        .sql();
  }
}
