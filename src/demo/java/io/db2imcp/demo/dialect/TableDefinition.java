package io.db2imcp.demo.dialect;

import io.db2imcp.demo.dialect.Scope.Field;
import io.db2imcp.demo.dialect.Scope.Range;
import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Generated;
import io.db2imcp.demo.model.SqlObject;
import io.db2imcp.demo.model.SqlObject.Constraint;
import io.db2imcp.demo.model.SqlObject.Identity;
import io.db2imcp.demo.model.SqlObject.Key;
import io.db2imcp.demo.model.SqlObject.KeyPart;
import io.db2imcp.demo.model.SqlObject.Origin;
import io.db2imcp.demo.model.SqlObject.Parent;
import io.db2imcp.demo.model.SqlObject.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the columns and constraints of a new table or physical file. */
final class TableDefinition {
  private static final String[] CONSTRAINT_STARTS = {
    "CONSTRAINT", "PRIMARY KEY", "UNIQUE", "FOREIGN KEY", "REFERENCES", "CHECK ("
  };

  private final Context context;
  private final Tokens in;
  private final Identity identity;
  private final Origin origin;
  private final List<Column> columns = new ArrayList<>();
  private final List<Constraint> constraints = new ArrayList<>();
  private final List<String> h2Constraints = new ArrayList<>();

  TableDefinition(Context context, Identity identity, Origin origin) {
    this.context = context;
    this.in = context.in();
    this.identity = identity;
    this.origin = origin;
  }

  Definition read() {
    String filling = "";
    List<SqlObject> basedOn = List.of();
    int start = in.position();
    String summarised = "";
    if (in.take("AS")) {
      Query query = in.enclosed(() -> new Queries(context, new Scope()).query());
      String enclosed = in.textFrom(start + 1);
      columns.addAll(query.columns());
      String data =
          in.expect(
              "WITH DATA", "WITH NO DATA", "DATA INITIALLY IMMEDIATE", "DATA INITIALLY DEFERRED");
      filling = data.matches("WITH DATA|.*IMMEDIATE") ? Grouping.finish(query.sql()) : "";
      if (data.startsWith("DATA")) {
        in.expect("REFRESH DEFERRED");
        in.expect("MAINTAINED BY USER");
        basedOn = context.bases();
        summarised = enclosed.substring(1, enclosed.lastIndexOf(')'));
      }
    } else if (in.take("LIKE")) {
      for (Column c : context.file(context.objectName()).columns()) {
        columns.add(Column.of(c.name(), c.type(), c.nullable()).withSystemName(c.systemName()));
      }
    } else {
      in.enclosedList(this::element);
    }
    List<Column> named = withSystemNames(columns, identity.name());
    if (in.take("RCDFMT")) {
      in.name();
    }
    boolean dds = origin == Origin.DDS;
    String keyed = dds ? in.choose("WITH KEY", "WITH UNIQUE KEY") : "";
    Key key = keyed.isEmpty() ? null : new Key(keyParts(in, named), keyed.contains("UNIQUE"), null);
    List<String> members =
        dds && in.take("MEMBERS") ? in.enclosedList(in::name) : List.of(identity.systemName());
    String images = dds || identity.library().isSystem() ? null : "*BOTH";
    if (in.take("JOURNAL")) {
      images = in.take("NONE") ? null : "*" + in.expect("AFTER", "BOTH");
    }
    Table table =
        new Table(identity, origin, named, members, List.copyOf(constraints), key, images, basedOn);
    List<String> h2 = storage(table);
    if (!filling.isEmpty()) {
      h2.add("INSERT INTO " + table.h2(0) + " " + filling);
    }
    String query = summarised;
    return new Definition(
        identity.library(),
        h2,
        () -> {
          if (!query.isEmpty()) {
            context.dictionary().setRemark(Dictionary.Remark.QUERY, identity.id(), "", query);
          }
          context.dictionary().add(table);
        });
  }

  /** Reads the clauses of ALTER TABLE, which can add columns and constraints. */
  Definition extend(Table table) {
    if (in.take("ADD VERSIONING")) {
      return versioning(table);
    }
    columns.addAll(table.columns());
    constraints.addAll(table.constraints());
    do {
      in.refuseAsLimit("ALTER", "DROP", "ACTIVATE");
      in.expect("ADD COLUMN", "ADD");
      element();
    } while (!in.atEnd());
    Table extended =
        new Table(
            identity,
            origin,
            withSystemNames(columns, identity.name()),
            table.members(),
            List.copyOf(constraints),
            table.key(),
            table.journalImages(),
            table.basedOn());
    List<String> h2 = new ArrayList<>();
    for (int member = 0; member < table.members().size(); member++) {
      String add = "ALTER TABLE " + table.h2(member) + " ADD ";
      for (int i = table.columns().size(); i < columns.size(); i++) {
        h2.add(add + "IF NOT EXISTS " + Column.h2(i) + " " + h2(columns.get(i)));
      }
      h2Constraints.forEach(constraint -> h2.add(add + constraint));
    }
    return new Definition(identity.library(), h2, () -> context.dictionary().add(extended));
  }

  private Definition versioning(Table table) {
    in.expect("USE HISTORY TABLE");
    Context.Name name = context.objectName();
    boolean recordsDeletes = in.take("ON DELETE ADD EXTRA ROW");
    if (!(context.file(name) instanceof Table history)) {
      throw Db2Error.NOT_A_TABLE.with(name.name(), name.library());
    }
    if (table.indexOf(Generated.ROW_BEGIN) < 0
        || table.indexOf(Generated.ROW_END) < 0
        || table.columns().size() != history.columns().size()) {
      throw Db2Error.BAD_ATTRIBUTE.with();
    }
    return new Definition(
        identity.library(),
        List.of(),
        () -> context.dictionary().addVersioning(table, history, recordsDeletes));
  }

  private List<String> storage(Table table) {
    List<String> elements = new ArrayList<>();
    columns.forEach(column -> elements.add(Column.h2(elements.size()) + " " + h2(column)));
    elements.addAll(h2Constraints);
    List<String> h2 = new ArrayList<>();
    for (int member = 0; member < table.members().size(); member++) {
      String name = table.h2(member);
      // A statement that failed half way can have left a table under this number.
      h2.add("DROP TABLE IF EXISTS " + name);
      h2.add(
          origin == Origin.CATALOG
              ? "CREATE MEMORY TABLE "
                  + name
                  + " ("
                  + String.join(", ", elements)
                  + ") NOT PERSISTENT"
              : "CREATE TABLE " + name + " (" + String.join(", ", elements) + ")");
      if (table.key() != null) {
        h2.add(index("K" + name, name, table.key()));
      }
      for (int i = 0; origin == Origin.CATALOG && i < columns.size(); i++) {
        if (columns
            .get(i)
            .name()
            .matches("(SYSTEM_)?(TABLE|VIEW|INDEX|CONSTRAINT|SPECIFIC|ROUTINE)_NAME|DBKFIL")) {
          h2.add("CREATE INDEX ON " + name + " (" + Column.h2(i) + ")");
        }
      }
    }
    return h2;
  }

  private String h2(Column column) {
    String sql = column.type().h2();
    if (column.identity() != null) {
      sql += " GENERATED " + column.identity() + " AS IDENTITY";
    } else if (column.generated() != null) {
      // The true value is set once the statement has run.
      sql += column.type().isString() ? " DEFAULT ''" : " DEFAULT TIMESTAMP '0001-01-01 00:00:00'";
    } else if (column.defaultValue() != null) {
      Context text = context.reading(column.defaultValue(), context.schema());
      Scope scope = new Scope();
      sql +=
          " DEFAULT "
              + new Casts(text, scope)
                  .assign(new Expressions(text, scope).value(), column.type(), column.name())
                  .sql();
    }
    return sql + (column.nullable() ? "" : " NOT NULL");
  }

  private boolean element() {
    if (in.at(CONSTRAINT_STARTS)) {
      constraint(null);
      return true;
    }
    if (in.take("PERIOD SYSTEM_TIME")) {
      keyParts(in, columns);
      return true;
    }
    String name = in.name();
    String systemName = in.take("FOR COLUMN", "FOR") ? SystemNames.read(in) : name;
    DataType type = TypeNames.read(in);
    boolean nullable = origin != Origin.DDS;
    String defaultValue = null;
    String generation = null;
    boolean hidden = false;
    Generated generated = null;
    boolean nullIsBlanks = false;
    int index = columns.size();
    columns.add(new Column(name, systemName, type, nullable, null, null, false, null, false));
    while (!atElementEnd()) {
      if (in.take("NOT NULL")) {
        nullable = false;
      } else if (type.kind() == DataType.Kind.NUMERIC && in.take("NULL AS BLANKS")) {
        nullable = true;
        nullIsBlanks = true;
      } else if (in.take("IMPLICITLY HIDDEN")) {
        hidden = true;
      } else if (in.take("WITH DEFAULT", "DEFAULT")) {
        defaultValue = defaultValue(type);
      } else if (in.at("GENERATED ALWAYS AS") && !in.at("GENERATED ALWAYS AS IDENTITY")) {
        in.expect("GENERATED ALWAYS AS");
        generated =
            Stream.of(Generated.values())
                .filter(each -> in.take(each.clause()))
                .findFirst()
                .orElseThrow(() -> Db2Error.DEMO_LIMIT.with("this kind of generated column"));
      } else if (in.take("GENERATED")) {
        generation = in.expect("ALWAYS", "BY DEFAULT");
        in.refuseAsLimit("AS IDENTITY (", "FOR EACH ROW");
        in.expect("AS IDENTITY");
        nullable = false;
      } else {
        nullable &= !in.at("PRIMARY KEY");
        constraint(new KeyPart(columns.get(index), index, false));
      }
    }
    columns.set(
        index,
        new Column(
            name,
            systemName,
            type,
            nullable,
            defaultValue,
            generation,
            hidden,
            generated,
            nullIsBlanks));
    return true;
  }

  private boolean atElementEnd() {
    return in.atEnd() || in.at(",", ")", "ADD");
  }

  private String defaultValue(DataType type) {
    if (atElementEnd() || in.at("NOT NULL", "IMPLICITLY") || in.at(CONSTRAINT_STARTS)) {
      return type.isDatetime() ? "CURRENT_" + type.kind() : type.isString() ? "''" : "0";
    }
    int start = in.position();
    new Expressions(context, new Scope()).value();
    return in.textFrom(start);
  }

  private void constraint(@Nullable KeyPart column) {
    String name =
        in.take("CONSTRAINT")
            ? context.objectName().name()
            : String.format(
                Locale.ROOT,
                "Q_%s_%s_%05d",
                identity.library().systemName(),
                identity.systemName(),
                constraints.size() + 1);
    String type =
        in.at("REFERENCES")
            ? "FOREIGN KEY"
            : in.expect("PRIMARY KEY", "UNIQUE", "FOREIGN KEY", "CHECK");
    if (type.equals("CHECK")) {
      constraints.add(
          new Constraint(name, type, new Key(List.of(), false, in.enclosed(this::check)), null));
      return;
    }
    Key key =
        new Key(
            column == null ? keyParts(in, columns) : List.of(column),
            !type.equals("FOREIGN KEY"),
            null);
    // H2 would number the rows by a primary key of its own, and RRN wants arrival order.
    h2Constraints.add((key.unique() ? "UNIQUE " : "FOREIGN KEY ") + h2(key));
    constraints.add(new Constraint(name, type, key, key.unique() ? null : parent()));
  }

  private String check() {
    int start = in.position();
    h2Constraints.add("CHECK " + condition(context, identity.name(), columns));
    return in.textFrom(start);
  }

  /** Reads a condition on one row of a table, and gives it in H2's words. */
  static String condition(Context context, String table, List<Column> columns) {
    Scope scope = new Scope();
    List<Field> fields = new ArrayList<>();
    columns.forEach(
        column ->
            fields.add(
                new Field(
                    column.systemName(),
                    Expr.of(Column.h2(fields.size()), column.type(), true).named(column.name()),
                    false,
                    false)));
    scope.ranges.add(new Range(table, null, fields, null));
    return new Expressions(context, scope).predicates().condition().sql();
  }

  private Parent parent() {
    in.expect("REFERENCES");
    Context.Name name = context.objectName();
    if (!(context.file(name) instanceof Table table)) {
      throw Db2Error.NOT_A_TABLE.with(name.name(), name.library());
    }
    String stated = in.at("(") ? h2(new Key(keyParts(in, table.columns()), true, null)) : "";
    Constraint key =
        table.constraints().stream()
            .filter(
                each ->
                    stated.isEmpty()
                        ? each.type().equals("PRIMARY KEY")
                        : each.key().unique() && h2(each.key()).equals(stated))
            .findFirst()
            .orElseThrow(() -> Db2Error.NOT_FOUND.with("A parent key", table.name(), "N"));
    String rule =
        in.take("ON DELETE")
            ? in.expect("NO ACTION", "RESTRICT", "CASCADE", "SET NULL")
            : "NO ACTION";
    in.take("ON UPDATE NO ACTION");
    int last = h2Constraints.size() - 1;
    h2Constraints.set(
        last,
        h2Constraints.get(last)
            + " REFERENCES "
            + table.h2(0)
            + h2(key.key())
            + " ON DELETE "
            + rule);
    return new Parent(table.identity(), key, rule);
  }

  static List<KeyPart> keyParts(Tokens in, List<Column> columns) {
    return in.enclosedList(
        () -> {
          String name = in.name();
          int index =
              IntStream.range(0, columns.size())
                  .filter(i -> columns.get(i).isCalled(name))
                  .findFirst()
                  .orElseThrow(() -> Db2Error.NO_COLUMN.with(name));
          return new KeyPart(columns.get(index), index, in.choose("ASC", "DESC").equals("DESC"));
        });
  }

  static String index(String name, String table, Key key) {
    return "CREATE " + (key.unique() ? "UNIQUE " : "") + "INDEX " + name + " ON " + table + h2(key);
  }

  private static String h2(Key key) {
    return key.parts().stream()
        .map(part -> Column.h2(part.index()))
        .collect(Collectors.joining(", ", " (", ")"));
  }

  static List<Column> withSystemNames(List<Column> columns, String owner) {
    List<Column> named = new ArrayList<>();
    for (Column column : columns) {
      if (column.name().isEmpty()) {
        throw Db2Error.COLUMN_COUNT.with(owner);
      }
      if (named.stream().anyMatch(other -> other.isCalled(column.name()))) {
        throw Db2Error.DUPLICATE_COLUMN.with(column.name());
      }
      named.add(
          column.withSystemName(
              SystemNames.of(
                  column.systemName(),
                  taken -> named.stream().anyMatch(other -> other.isCalled(taken)))));
    }
    return List.copyOf(named);
  }
}
