package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Dictionary.Remark;
import io.db2imcp.demo.model.SqlObject.External;
import io.db2imcp.demo.model.SqlObject.Parameter;
import io.db2imcp.demo.model.SqlObject.Routine;
import io.db2imcp.demo.model.SqlObject.RoutineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The catalog's rows about functions and procedures. */
record RoutineViews(Dictionary dictionary) {
  private static Row of(Routine routine) {
    return new Row()
        .set("SPECIFIC_SCHEMA", routine.library().name())
        .set("SPECIFIC_NAME", routine.identity().systemName());
  }

  Stream<Row> routines(Predicate<Routine> wanted) {
    return dictionary.all(Routine.class).filter(wanted).map(this::routine);
  }

  private Row routine(Routine routine) {
    Row row =
        of(routine)
            .naming("ROUTINE", routine.identity())
            .set("ROUTINE_TYPE", FileViews.typeName(routine))
            .set("ROUTINE_CREATED", routine.identity().created())
            .set("ROUTINE_DEFINER", routine.library().owner())
            .set(
                "FUNCTION_TYPE",
                routine.kind() == RoutineKind.PROCEDURE
                    ? ""
                    : routine.kind().name().substring(0, 1))
            .set("SQL_DATA_ACCESS", routine.dataAccess())
            .set("MAX_DYNAMIC_RESULT_SETS", routine.resultSets())
            .set("RESULT_SETS", routine.resultSets())
            .set("FUNCTION_ORIGIN", routine.external() == null ? "U" : "E")
            .yesNo("IS_DETERMINISTIC", false)
            .set("ROUTINE_TEXT", dictionary.text(routine.id()))
            .set("LONG_COMMENT", dictionary.remark(Remark.COMMENT, routine.id(), ""));
    for (String mode : List.of("IN", "OUT", "INOUT")) {
      row.set(
          mode + "_PARMS",
          routine.parameters().stream().filter(parameter -> parameter.mode().equals(mode)).count());
    }
    External external = routine.external();
    if (external != null) {
      return row.set("ROUTINE_BODY", "EXTERNAL")
          .set("EXTERNAL_NAME", external.program())
          .set("EXTERNAL_LANGUAGE", external.language())
          .set("PARAMETER_STYLE", "SQL");
    }
    // Db2 compiles an SQL routine into a program, so that has an external name too.
    return row.set("ROUTINE_BODY", "SQL")
        .set("ROUTINE_DEFINITION", routine.body())
        .set(
            "EXTERNAL_NAME",
            routine.library().systemName()
                + "/SQL"
                + Integer.toString(100_000 + routine.id()).substring(1));
  }

  Stream<Row> parameters() {
    return dictionary
        .all(Routine.class)
        .flatMap(
            routine -> {
              List<Row> rows = new ArrayList<>();
              for (Parameter parameter : routine.parameters()) {
                rows.add(
                    parameter(routine, parameter.column(), rows.size())
                        .set("ROW_TYPE", "P")
                        .set("PARAMETER_MODE", parameter.mode()));
              }
              for (Column result :
                  routine.kind() == RoutineKind.PROCEDURE ? List.<Column>of() : routine.columns()) {
                rows.add(
                    parameter(routine, result, rows.size())
                        .set("ROW_TYPE", routine.columns().size() == 1 ? "C" : "R")
                        .set("PARAMETER_MODE", "OUT"));
              }
              return rows.stream();
            });
  }

  private static Row parameter(Routine routine, Column column, int index) {
    String type =
        switch (column.type().kind()) {
          case CHAR -> "CHARACTER";
          case VARCHAR -> "CHARACTER VARYING";
          case CLOB -> "CHARACTER LARGE OBJECT";
          case VARGRAPHIC -> "GRAPHIC VARYING";
          case VARBINARY -> "BINARY VARYING";
          case BLOB -> "BINARY LARGE OBJECT";
          case DOUBLE -> "DOUBLE PRECISION";
          default -> column.type().kind().name();
        };
    return FileViews.typed(of(routine), column.type())
        .set("ORDINAL_POSITION", index + 1)
        .set("PARAMETER_NAME", column.name().isEmpty() ? null : column.name())
        .set("DATA_TYPE", type)
        .yesNo("IS_NULLABLE", true)
        .set("DEFAULT", column.defaultValue());
  }

  Stream<Row> dependencies() {
    return dictionary
        .all(Routine.class)
        .flatMap(
            routine ->
                routine.basedOn().stream().map(base -> FileViews.dependency(of(routine), base)));
  }
}
