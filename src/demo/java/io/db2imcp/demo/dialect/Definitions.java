package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Library;
import io.db2imcp.demo.model.SqlObject;
import io.db2imcp.demo.model.SqlObject.Alias;
import io.db2imcp.demo.model.SqlObject.Identity;
import io.db2imcp.demo.model.SqlObject.Index;
import io.db2imcp.demo.model.SqlObject.Key;
import io.db2imcp.demo.model.SqlObject.Origin;
import io.db2imcp.demo.model.SqlObject.Table;
import io.db2imcp.demo.model.SqlObject.View;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads data definition: CREATE here, and the rest through its neighbours. */
final class Definitions {
  private final Context context;
  private final Tokens in;
  private final Dictionary dictionary;
  private final int id;
  private final LocalDateTime time;
  private @Nullable SqlObject replaced;

  Definitions(Context context, int id, LocalDateTime time) {
    this.context = context;
    this.in = context.in();
    this.dictionary = context.dictionary();
    this.id = id;
    this.time = time;
  }

  Definition read() {
    Definition definition =
        switch (in.expect("CREATE", "ALTER TABLE", "DROP", "LABEL ON", "COMMENT ON")) {
          case "CREATE" -> in.take("OR REPLACE") ? replace() : create();
          case "ALTER TABLE" -> alter();
          case "DROP" -> new Drops(context).read();
          case "LABEL ON" -> new Remarks(context, false).read();
          default -> new Remarks(context, true).read();
        };
    in.expectEnd();
    if (in.markerCount() > 0) {
      throw Db2Error.UNTYPED_MARKER.with();
    }
    return definition;
  }

  private Definition alter() {
    Context.Name name = context.objectName();
    if (!(context.file(name) instanceof Table table)) {
      throw Db2Error.NOT_A_TABLE.with(name.name(), name.library());
    }
    Identity altered =
        new Identity(
            table.id(), table.library(), table.name(), table.identity().systemName(), time);
    return new TableDefinition(context, altered, table.origin()).extend(table);
  }

  /** A view or alias that is replaced loses its remarks, and nothing may be built on it. */
  private Definition replace() {
    in.refuseAsLimit("TABLE", "FUNCTION", "PROCEDURE");
    int start = in.position();
    in.next();
    Context.Name name = context.objectName();
    in.moveTo(start);
    SqlObject old = dictionary.findFile(name.library(), name.name());
    if (old == null || old instanceof Table || old instanceof Index) {
      return create();
    }
    if (!dictionary.dependents(old).isEmpty()) {
      throw Db2Error.DEMO_LIMIT.with("OR REPLACE of an object that has dependents");
    }
    replaced = old;
    Definition creation = create();
    return new Definition(
        creation.library(),
        creation.h2(),
        () -> {
          dictionary.remove(old);
          creation.record().run();
        });
  }

  private boolean isTaken(Library library, String name) {
    SqlObject file = dictionary.findFile(library.name(), name);
    return file != null && !file.equals(replaced);
  }

  private Definition create() {
    in.refuseAsLimit(
        "TRIGGER", "SEQUENCE", "VARIABLE", "TYPE", "MASK", "PERMISSION", "ENCODED VECTOR");
    String kind =
        in.expect(
            "SCHEMA",
            "TABLE",
            "VIEW",
            "INDEX",
            "UNIQUE INDEX",
            "ALIAS",
            "FUNCTION",
            "PROCEDURE",
            "PHYSICAL FILE",
            "LOGICAL FILE",
            "CATALOG VIEW",
            "PROGRAM",
            "SERVICE PROGRAM",
            "QUERY");
    return switch (kind) {
      case "SCHEMA" -> library();
      case "TABLE" -> new TableDefinition(context, identity(), Origin.SQL).read();
      case "PHYSICAL FILE" -> new TableDefinition(context, identity(), Origin.DDS).read();
      case "CATALOG VIEW" -> new TableDefinition(context, identity(), Origin.CATALOG).read();
      case "VIEW" -> view(identity(), Origin.SQL);
      case "LOGICAL FILE" -> view(identity(), Origin.DDS);
      case "PROGRAM", "SERVICE PROGRAM", "QUERY" -> new ProgramDefinition(context, time).read(kind);
      case "ALIAS" -> alias(identity());
      case "FUNCTION", "PROCEDURE" -> {
        Context.Name name = context.objectName();
        Identity identity =
            new Identity(id, context.library(name.library()), name.name(), name.name(), time);
        yield adding(
            new RoutineDefinition(context, identity).read(kind.equals("PROCEDURE")), List.of());
      }
      default -> index(identity(), kind.startsWith("UNIQUE"));
    };
  }

  private Definition library() {
    String name = in.name();
    String systemName =
        in.take("FOR SCHEMA", "FOR")
            ? SystemNames.read(in)
            : SystemNames.of(name, taken -> dictionary.library(taken) != null);
    if (dictionary.library(name) != null || dictionary.library(systemName) != null) {
      throw Db2Error.EXISTS.with(name, "QSYS", "LIB");
    }
    Library library = new Library(id, name, systemName, time);
    return new Definition(library, List.of(), () -> dictionary.add(library));
  }

  private Identity identity() {
    Context.Name name = context.objectName();
    Library library = context.library(name.library());
    String systemName =
        in.take("FOR SYSTEM NAME")
            ? SystemNames.read(in)
            : SystemNames.of(name.name(), taken -> isTaken(library, taken));
    for (String each : List.of(name.name(), systemName)) {
      if (isTaken(library, each)) {
        throw Db2Error.EXISTS.with(each, library.name(), "FILE");
      }
    }
    return new Identity(id, library, name.name(), systemName, time);
  }

  private Definition adding(SqlObject object, List<String> h2) {
    return new Definition(object.library(), h2, () -> dictionary.add(object));
  }

  private Definition view(Identity identity, Origin origin) {
    List<String> names = in.at("(") ? in.enclosedList(in::name) : List.of();
    in.expect("AS");
    int start = in.position();
    int where = in.find("WHERE");
    Query query = new Queries(context, new Scope()).query().renamed(identity.name(), names);
    String text = in.textFrom(start);
    List<Column> columns = TableDefinition.withSystemNames(query.columns(), identity.name());
    List<SqlObject> basedOn = context.bases();
    String selection = where < 0 ? null : in.textFrom(where + 1);
    String keyed = origin == Origin.DDS ? in.choose("WITH KEY", "WITH UNIQUE KEY") : "";
    int keyStart = in.position();
    Key key =
        keyed.isEmpty()
            ? null
            : new Key(TableDefinition.keyParts(in, columns), keyed.contains("UNIQUE"), selection);
    View view = new View(identity, origin, columns, text, query.sql(), basedOn, key);
    if (key != null && key.unique()) {
      return adding(view, uniqueIndex(view, keyStart, where));
    }
    if (key != null && basedOn.get(0) instanceof Table table && table.columns().equals(columns)) {
      return adding(view, List.of(TableDefinition.index("I" + id, table.h2(0), key)));
    }
    return adding(view, List.of());
  }

  /**
   * Has the physical file refuse a second row with the key of a UNIQUE logical file. H2 has no
   * sparse index, so for select/omit rules a hidden column is null in the rows that are omitted.
   *
   * @param keyStart the position of the key's list of fields
   * @param where the position of WHERE, or less than zero
   */
  private List<String> uniqueIndex(View file, int keyStart, int where) {
    if (file.basedOn().size() != 1 || !(file.basedOn().get(0) instanceof Table table)) {
      throw Db2Error.DEMO_LIMIT.with("a UNIQUE logical file that is not over one physical file");
    }
    int end = in.position();
    in.moveTo(keyStart);
    Key key = new Key(TableDefinition.keyParts(in, table.columns()), true, null);
    if (where < 0) {
      return List.of(TableDefinition.index("I" + id, table.h2(0), key));
    }
    in.moveTo(where + 1);
    String selected = TableDefinition.condition(context, table.name(), table.columns());
    in.moveTo(end);
    String fields =
        key.parts().stream().map(part -> Column.h2(part.index())).collect(Collectors.joining(", "));
    return List.of(
        "ALTER TABLE %s ADD S%d INT INVISIBLE GENERATED ALWAYS AS (CASE WHEN %s THEN 1 END)"
            .formatted(table.h2(0), id, selected),
        "CREATE UNIQUE NULLS DISTINCT INDEX I%1$d ON %2$s (%3$s, S%1$d)"
            .formatted(id, table.h2(0), fields));
  }

  private Definition alias(Identity identity) {
    in.expect("FOR");
    Context.Name target = context.objectName();
    if (dictionary.findFile(target.library(), target.name()) instanceof Alias) {
      throw Db2Error.NOT_A_TABLE.with(target.name(), target.library());
    }
    return adding(
        new Alias(
            identity, target.library(), target.name(), in.at("(") ? in.enclosed(in::name) : null),
        List.of());
  }

  private Definition index(Identity identity, boolean unique) {
    in.expect("ON");
    Context.Name name = context.objectName();
    if (!(context.file(name) instanceof Table table)) {
      throw Db2Error.NOT_A_TABLE.with(name.name(), name.library());
    }
    Key key = new Key(TableDefinition.keyParts(in, table.columns()), unique, null);
    in.refuseAsLimit("WHERE");
    return adding(
        new Index(identity, table, key),
        List.of(TableDefinition.index("I" + id, table.h2(0), key)));
  }
}
