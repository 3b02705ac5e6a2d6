package io.db2imcp.demo.dialect;

import io.db2imcp.demo.dialect.Scope.Field;
import io.db2imcp.demo.dialect.Scope.Range;
import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Generated;
import io.db2imcp.demo.model.SqlObject;
import io.db2imcp.demo.model.SqlObject.Alias;
import io.db2imcp.demo.model.SqlObject.Table;
import io.db2imcp.demo.model.SqlObject.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads table references and joins, and adds their columns to the scope. */
final class From {
  private final Context context;
  private final Tokens in;
  private final Scope scope;

  /** What limits the row numbers of the reference just read, if it is a {@link Lateral}. */
  private @Nullable String bound;

  private boolean hasLateral;

  From(Context context, Scope scope) {
    this.context = context;
    this.in = context.in();
    this.scope = scope;
  }

  String read() {
    List<String> items = in.list(this::joined);
    // In H2, a join condition cannot look past a comma.
    return String.join(hasLateral ? " CROSS JOIN " : ", ", items);
  }

  private String joined() {
    int first = scope.ranges.size();
    String left = crossed(reference());
    while (in.at("JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "EXCEPTION")) {
      String side = in.choose("INNER", "LEFT", "RIGHT", "FULL", "CROSS");
      boolean exception = in.choose("OUTER", "EXCEPTION").equals("EXCEPTION");
      in.expect("JOIN");
      int middle = scope.ranges.size();
      String right = reference();
      if (side.equals("CROSS")) {
        left += " CROSS JOIN " + crossed(right);
        continue;
      }

      if (hasLateral && (exception || side.matches("RIGHT|FULL"))) {
        throw Db2Error.DEMO_LIMIT.with("this kind of join with a lateral table");
      }
      List<String> shared =
          in.expect("ON", "USING").equals("USING") ? in.enclosedList(in::name) : List.of();
      Join join = new Join(scope, first, middle, left, right);
      Predicates predicates = new Expressions(context, scope).predicates();
      String condition =
          shared.isEmpty() ? predicates.condition().sql() : join.equating(shared, predicates);
      if (bound != null) {
        condition = takeBound(!side.equals("LEFT")) + " AND " + condition;
        side = "LEFT";
      }
      left = exception ? join.exception(side.equals("RIGHT"), condition) : join.on(side, condition);
      join.merge(shared, side);
    }
    return left;
  }

  /** Only an outer join keeps H2 from reading the row numbers before the rows they depend on. */
  private String crossed(String reference) {
    return bound == null
        ? reference
        : "DUAL D" + scope.ranges.size() + " LEFT JOIN " + reference + " ON " + takeBound(true);
  }

  private String takeBound(boolean inner) {
    String taken = Objects.requireNonNull(bound);
    bound = null;
    if (inner) {
      scope.filters.add(scope.lastAlias() + ".X IS NOT NULL");
    }
    return taken;
  }

  String reference() {
    in.refuseAsLimit("FINAL TABLE", "JSON_TABLE (", "XMLTABLE (", "UNNEST (");
    boolean lateral = in.at("LATERAL (", "TABLE (") && in.take("LATERAL", "TABLE");
    if (lateral || in.atSubquery()) {
      return tableExpression(lateral);
    }
    if (in.at("(")) {
      int filters = scope.filters.size();
      String joined = in.enclosed(this::joined);
      if (scope.filters.size() > filters) {
        throw Db2Error.DEMO_LIMIT.with("a lateral table within a join in parentheses");
      }
      return "(" + joined + ")";
    }
    if (!in.atName()) {
      throw in.unexpected("( TABLE LATERAL <IDENTIFIER>");
    }
    Context.Name name = context.objectName();
    if (name.library().equals("QTEMP")) {
      // Only DSPPGMREF makes a file there, and only the running job knows whether it has.
      String rows =
          "(SELECT * FROM DB2_SERVICE('QTEMP', %s))".formatted(Expr.string(name.name()).sql());
      return add(
          new Query(rows, context.dictionary().file("QSYS", "QADSPPGM").columns()),
          name.name(),
          null);
    }
    Scope.CommonTable common = name.qualified() ? null : scope.table(name.name());
    return common == null
        ? file(context.file(name))
        : add(scope.ranges.isEmpty() ? common.first() : common.joined(), name.name(), null);
  }

  private String tableExpression(boolean seesTables) {
    Lateral lateral = new Lateral();
    Scope inner = scope.ofTableExpression(lateral, seesTables);
    Query query =
        in.atSubquery()
            ? in.enclosed(new Queries(context, inner)::query)
            : in.enclosed(() -> new Routines(context, inner).table(context.objectName()));
    if (!lateral.isCorrelated()) {
      return add(query.withSql("(" + query.sql() + ")"), "", null);
    }
    String reference = add(query.withSql(Lateral.ROW_NUMBERS), "", null);
    String alias = scope.lastAlias();
    Lateral.Call call = lateral.call(query);
    Range range = scope.ranges.remove(scope.ranges.size() - 1);
    List<Expr> columns = range.values().toList();
    scope.ranges.add(
        range.mapped(
            column ->
                column
                    .then(call.cell(alias, columns.indexOf(column), column.type()), column.type())
                    .named(column.name())));
    bound = call.bound(alias);
    hasLateral = true;
    return reference;
  }

  String file(SqlObject named) {
    SqlObject file = context.dictionary().target(named);
    String source;
    if (in.take("FOR SYSTEM_TIME")) {
      source = versions(file);
    } else if (file instanceof Table table) {
      source = storage(named, table);
    } else if (file instanceof View view) {
      source = "(" + view.h2() + ")";
    } else {
      throw Db2Error.NOT_A_TABLE.with(file.name(), file.library().name());
    }
    return add(new Query(source, file.columns()), named.name(), named);
  }

  /** The rows of a temporal table and of its history that were valid in the period that follows. */
  private String versions(SqlObject file) {
    Table history = context.dictionary().historyOf(file);
    if (history == null || !(file instanceof Table table)) {
      throw Db2Error.DEMO_LIMIT.with("FOR SYSTEM_TIME on anything but a temporal table");
    }
    String form = in.expect("AS OF", "FROM", "BETWEEN");
    String from = time();
    String to = from;
    if (!form.equals("AS OF")) {
      in.expect(form.equals("FROM") ? "TO" : "AND");
      to = time();
    }
    return "(SELECT * FROM (SELECT * FROM %s UNION ALL SELECT * FROM %s) WHERE %s > %s AND %s %s %s)"
        .formatted(
            table.h2(0),
            history.h2(0),
            Column.h2(table.indexOf(Generated.ROW_END)),
            from,
            Column.h2(table.indexOf(Generated.ROW_BEGIN)),
            form.equals("FROM") ? "<" : "<=",
            to);
  }

  private String time() {
    Scope alone = scope.detached();
    return new Casts(context, alone)
        .cast(new Expressions(context, alone).value(), DataType.timestamp(12))
        .sql();
  }

  /** The H2 table of the member that a name stands for: the first, unless an alias says another. */
  static String storage(SqlObject named, Table table) {
    if (!(named instanceof Alias alias) || alias.member() == null) {
      return table.h2(0);
    }
    if (!table.members().contains(alias.member())) {
      throw Db2Error.NOT_FOUND.with(alias.member(), table.name(), "MEM");
    }
    return table.h2(table.members().indexOf(alias.member()));
  }

  private String add(Query source, String ownName, @Nullable SqlObject file) {
    boolean correlated =
        in.take("AS")
            || (in.atName()
                && !in.at(
                    "START WITH",
                    "CONNECT BY",
                    "SKIP LOCKED",
                    "USE CURRENTLY",
                    "WAIT FOR",
                    "NATURAL JOIN"));
    String name = correlated ? in.name() : ownName;
    List<Column> columns =
        source
            .renamed(name, correlated && in.at("(") ? in.enclosedList(in::name) : List.of())
            .columns();
    String alias = scope.newAlias();
    boolean trimmed = file != null && file.library().isSystem();
    List<Field> fields = new ArrayList<>();
    for (Column column : columns) {
      String stored = alias + "." + Column.h2(fields.size());
      Expr value =
          new Expr(
              column.nullIsBlanks() && file instanceof Table
                  ? ZonedFields.read(stored, column.type())
                  : stored,
              column.type(),
              column.nullable(),
              column.name(),
              null,
              trimmed);
      fields.add(new Field(column.systemName(), value, false, column.hidden()));
    }
    boolean numbered = file != null && context.dictionary().target(file) instanceof Table;
    Expr rowNumber = numbered ? Expr.of(alias + "._ROWID_", DataType.decimal(15, 0), false) : null;
    scope.ranges.add(new Range(name, correlated ? null : file, fields, rowNumber));
    return source.sql() + " " + alias;
  }
}
