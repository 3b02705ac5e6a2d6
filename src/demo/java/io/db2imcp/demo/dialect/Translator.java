package io.db2imcp.demo.dialect;

import io.db2imcp.demo.dialect.Plan.Action;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.SqlObject;
import io.db2imcp.demo.model.SqlObject.Alias;
import io.db2imcp.demo.model.SqlObject.Table;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one Db2 for i statement into a plan, or throws the failure that Db2 would give. */
public final class Translator {
  /** The schema of a new connection. */
  public static final String DEFAULT_SCHEMA = "SALES";

  private static final Query NOTHING = new Query("", List.of());

  private final Context context;
  private final Tokens in;

  private Translator(Context context) {
    this.context = context;
    this.in = context.in();
  }

  public static Plan plan(String sql, Dictionary dictionary, String schema) {
    try {
      return new Translator(Context.of(sql, dictionary, schema)).statement();
    } catch (StackOverflowError e) {
      // Parentheses are counted beforehand, but CASE, NOT and signs nest without them.
      throw Db2Error.TOO_COMPLEX.with();
    }
  }

  /** Reads a statement whose action is DEFINE. What it creates gets this id and time. */
  public static Definition definition(
      String sql, Dictionary dictionary, String schema, int id, LocalDateTime time) {
    return new Definitions(Context.of(sql, dictionary, schema), id, time).read();
  }

  private Plan statement() {
    if (in.at("SELECT", "WITH", "VALUES", "(")) {
      return plan(Action.QUERY, new Queries(context, new Scope()).statement(), null);
    }
    if (in.at("INSERT", "UPDATE", "DELETE", "MERGE")) {
      Changes changes = new Changes(context);
      return plan(Action.CHANGE, NOTHING.withSql(changes.read()), changes.table());
    }
    if (in.take("CALL QSYS2 . QCMDEXC")) {
      Scope scope = new Scope();
      Expr text = in.enclosed(new Expressions(context, scope)::value);
      Expr command = new Casts(context, scope).assign(text, DataType.varchar(32702), "COMMAND");
      return plan(Action.COMMAND, NOTHING.withSql("SELECT " + command.sql()), null);
    }
    if (in.take("CALL")) {
      return plan(
          Action.CALL, new Routines(context, new Scope()).procedure(context.objectName()), null);
    }
    if (in.take("SET SCHEMA", "SET CURRENT SCHEMA", "SET CURRENT_SCHEMA")) {
      return plan(Action.SET_SCHEMA, NOTHING.withSql("SELECT " + schemaName().sql()), null);
    }
    if (in.at("COMMIT", "ROLLBACK")) {
      Action action = Action.valueOf(in.next().name());
      in.take("WORK");
      return plan(action, NOTHING, null);
    }
    in.refuseAsLimit(
        "SET",
        "GRANT",
        "REVOKE",
        "BEGIN",
        "DECLARE",
        "TRUNCATE",
        "RENAME",
        "LOCK",
        "REFRESH",
        "SAVEPOINT");
    new Definitions(context, 0, LocalDateTime.MIN).read();
    return plan(Action.DEFINE, NOTHING, null);
  }

  private Expr schemaName() {
    in.take("=");
    if (in.atName()) {
      return Expr.string(in.take("DEFAULT") ? DEFAULT_SCHEMA : in.name());
    }
    Scope scope = new Scope();
    return new Casts(context, scope)
        .cast(new Expressions(context, scope).value(), DataType.varchar(128));
  }

  private Plan plan(Action action, Query query, @Nullable Table target) {
    in.expectEnd();
    List<DataType> markers = new ArrayList<>();
    while (markers.size() < in.markerCount()) {
      DataType type = context.markers().get(markers.size());
      if (type == null) {
        throw Db2Error.UNTYPED_MARKER.with();
      }
      markers.add(type);
    }
    // A marker can be repeated or dropped, and H2 wants its parameters numbered without gaps.
    List<Integer> bindings = new ArrayList<>();
    String[] pieces = Grouping.finish(query.sql()).split(Expr.MARKER);
    for (int i = 1; i < pieces.length; i += 2) {
      Integer marker = Integer.valueOf(pieces[i]);
      if (!bindings.contains(marker)) {
        bindings.add(marker);
      }
      pieces[i] = "?" + (bindings.indexOf(marker) + 1);
    }
    List<Table> tables =
        context.used().values().stream().flatMap(this::tablesUnder).distinct().toList();
    return new Plan(
        action,
        String.join("", pieces),
        query.columns(),
        query.fallible(),
        markers,
        bindings,
        tables,
        target,
        context.summaries());
  }

  private Stream<Table> tablesUnder(SqlObject object) {
    if (object instanceof Alias) {
      return tablesUnder(context.dictionary().target(object));
    }
    return object instanceof Table table
        ? Stream.of(table)
        : object.basedOn().stream().flatMap(this::tablesUnder);
  }
}
