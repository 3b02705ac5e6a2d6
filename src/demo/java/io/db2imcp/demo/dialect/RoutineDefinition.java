package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.SqlObject;
import io.db2imcp.demo.model.SqlObject.External;
import io.db2imcp.demo.model.SqlObject.Identity;
import io.db2imcp.demo.model.SqlObject.Parameter;
import io.db2imcp.demo.model.SqlObject.Routine;
import io.db2imcp.demo.model.SqlObject.RoutineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a new function or procedure. Its body is translated only where it is called. */
record RoutineDefinition(Context context, Identity identity) {
  Routine read(boolean procedure) {
    Tokens in = context.in();
    int header = in.position();
    List<Parameter> parameters = in.take("( )") ? List.of() : in.enclosedList(this::parameter);
    RoutineKind kind =
        procedure
            ? RoutineKind.PROCEDURE
            : in.at("RETURNS TABLE") ? RoutineKind.TABLE : RoutineKind.SCALAR;
    List<Column> results = List.of();
    // The result set of one of the system's procedures is declared as a function's would be.
    if (in.take("RETURNS TABLE")) {
      results = in.enclosedList(() -> Column.of(in.name(), TypeNames.read(in), true));
    } else if (!procedure) {
      in.expect("RETURNS");
      results = List.of(Column.of("", TypeNames.read(in), true));
    }
    String specific = SystemNames.of(identity.name(), this::isTaken);
    String language = "SQL";
    String program = "";
    String access = procedure ? "MODIFIES" : "READS";
    int resultSets = 0;
    while (!in.atEnd() && !in.at("RETURN", "BEGIN")) {
      if (in.take("SPECIFIC")) {
        specific = context.objectName().name();
      } else if (in.take("LANGUAGE")) {
        language = in.name();
      } else if (in.take("EXTERNAL NAME")) {
        program = in.string();
      } else if (in.take("DYNAMIC RESULT SETS", "RESULT SETS")) {
        resultSets = in.integer();
      } else if (in.at("NO SQL", "CONTAINS SQL", "READS SQL DATA", "MODIFIES SQL DATA")) {
        access = in.next().name().replace("NO", "NONE");
        in.take("SQL DATA", "SQL");
      } else {
        in.expect(
            "DETERMINISTIC",
            "NOT DETERMINISTIC",
            "NO EXTERNAL ACTION",
            "EXTERNAL ACTION",
            "PARAMETER STYLE SQL",
            "FENCED",
            "NOT FENCED");
      }
    }
    if (isTaken(specific)) {
      throw Db2Error.EXISTS.with(specific, identity.library().name(), "N");
    }
    int body = in.position();
    List<SqlObject> basedOn = skipBody();
    return new Routine(
        new Identity(
            identity.id(), identity.library(), identity.name(), specific, identity.created()),
        kind,
        parameters,
        results,
        access,
        resultSets,
        program.isEmpty() ? null : new External(language, program),
        in.textFrom(body),
        in.textFrom(header),
        basedOn);
  }

  private boolean isTaken(String specificName) {
    return context
        .dictionary()
        .all(Routine.class)
        .anyMatch(
            other ->
                other.library().equals(identity.library())
                    && other.identity().systemName().equals(specificName));
  }

  private Parameter parameter() {
    Tokens in = context.in();
    String mode = in.choose("IN", "OUT", "INOUT");
    String name = in.name();
    DataType type = TypeNames.read(in);
    String defaultValue = null;
    if (in.take("DEFAULT")) {
      int start = in.position();
      new Expressions(context, new Scope()).value();
      defaultValue = in.textFrom(start);
    }
    return new Parameter(
        mode.isEmpty() ? "IN" : mode,
        new Column(name, name, type, true, defaultValue, null, false, null, false));
  }

  /** Steps over the body, and gives the files and routines that its names can stand for. */
  private List<SqlObject> skipBody() {
    Tokens in = context.in();
    List<SqlObject> used = new ArrayList<>();
    while (!in.atEnd()) {
      if (!in.peek(0).isName()) {
        in.next();
        continue;
      }
      String first = in.name();
      boolean qualified = in.peek(1).isName() && in.take(".", "/");
      String library = qualified ? first : identity.library().name();
      String name = qualified ? in.name() : first;
      Stream.ofNullable(context.dictionary().findFile(library, name)).forEach(used::add);
      if (in.at("(")) {
        used.addAll(context.dictionary().routines(library, name));
      }
    }
    return used.stream().distinct().toList();
  }
}
