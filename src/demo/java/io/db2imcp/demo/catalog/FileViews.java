package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Dictionary.Remark;
import io.db2imcp.demo.model.Generated;
import io.db2imcp.demo.model.Library;
import io.db2imcp.demo.model.SqlObject;
import io.db2imcp.demo.model.SqlObject.Alias;
import io.db2imcp.demo.model.SqlObject.Index;
import io.db2imcp.demo.model.SqlObject.Origin;
import io.db2imcp.demo.model.SqlObject.Routine;
import io.db2imcp.demo.model.SqlObject.RoutineKind;
import io.db2imcp.demo.model.SqlObject.Table;
import io.db2imcp.demo.model.SqlObject.View;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog's rows about libraries, files and columns. */
record FileViews(Dictionary dictionary) {
  /** What an empty object takes, in bytes. */
  static final int OBJECT_SIZE = 32768;

  Stream<Row> libraries() {
    return dictionary
        .libraries()
        .map(
            library ->
                new Row()
                    .set("SCHEMA_NAME", library.name())
                    .set("SYSTEM_SCHEMA_NAME", library.systemName())
                    .set("SCHEMA_OWNER", library.owner())
                    .set("SCHEMA_CREATOR", library.owner())
                    .set("CREATION_TIMESTAMP", library.created())
                    .set("SCHEMA_SIZE", sizeOf(library, dictionary))
                    .set("SCHEMA_TEXT", dictionary.text(library.id()))
                    .set("IASP_NUMBER", 0));
  }

  private Stream<SqlObject> files() {
    return dictionary
        .objects()
        .filter(object -> !(object instanceof Routine || object instanceof Index));
  }

  Stream<Row> tables() {
    return files().map(this::table);
  }

  private Row table(SqlObject file) {
    Row row =
        Row.of(file)
            .set("TABLE_TYPE", typeCode(file))
            .set("COLUMN_COUNT", file.columns().size())
            .set("ROW_LENGTH", rowLength(file))
            .set("TABLE_TEXT", Objects.toString(dictionary.text(file.id()), ""))
            .set("LONG_COMMENT", dictionary.remark(Remark.COMMENT, file.id(), ""))
            .set("LAST_ALTERED_TIMESTAMP", file.identity().created())
            .set("FILE_TYPE", isSource(file) ? "S" : "D")
            .set("MQT_DEFINITION", dictionary.remark(Remark.QUERY, file.id(), ""))
            .flag(
                "SYSTEM_TABLE",
                file.library().isSystem()
                    || (file instanceof Table table && table.origin() == Origin.CATALOG))
            .flag(
                "SELECT_OMIT",
                file instanceof View view && view.key() != null && view.key().condition() != null)
            .yesNo("IS_INSERTABLE_INTO", isWritable(file));
    if (file instanceof Alias alias) {
      row.set("BASE_TABLE_CATALOG", Dictionary.SERVER)
          .set("BASE_TABLE_SCHEMA", alias.targetLibrary())
          .set("BASE_TABLE_NAME", alias.target())
          .set("BASE_TABLE_MEMBER", alias.member());
    }
    return row;
  }

  /** A physical file with the three fields of a source file counts as one. */
  static boolean isSource(SqlObject file) {
    return typeCode(file).equals("P")
        && file.columns().stream()
            .map(Column::name)
            .toList()
            .equals(List.of("SRCSEQ", "SRCDAT", "SRCDTA"));
  }

  private static boolean isWritable(SqlObject file) {
    return file instanceof Table && !file.library().isSystem();
  }

  static int rowLength(SqlObject file) {
    return file.columns().stream().mapToInt(column -> column.type().storage()).sum();
  }

  static String typeCode(SqlObject file) {
    if (file instanceof Table table) {
      boolean view =
          table.origin() == Origin.CATALOG && !file.name().matches("SYSROUTINES|SYSPARMS");
      String stored = table.basedOn().isEmpty() ? "T" : "M";
      return table.origin() == Origin.DDS ? "P" : view ? "V" : stored;
    }
    return file instanceof View view ? (view.origin() == Origin.DDS ? "L" : "V") : "A";
  }

  /** The kind of object, as the views of dependencies spell it. */
  static String typeName(SqlObject object) {
    if (object instanceof Routine routine) {
      return routine.kind() == RoutineKind.PROCEDURE ? "PROCEDURE" : "FUNCTION";
    }
    return object instanceof Index
        ? "INDEX"
        : switch (typeCode(object)) {
          case "T", "P", "M" -> "TABLE";
          case "A" -> "ALIAS";
          default -> "VIEW";
        };
  }

  Stream<Row> columns() {
    return files()
        .flatMap(file -> IntStream.range(0, file.columns().size()).mapToObj(i -> column(file, i)));
  }

  private Row column(SqlObject file, int index) {
    Column column = file.columns().get(index);
    DataType type = column.type();
    Generated generated = column.generated();
    String hasDefault =
        column.identity() != null
            ? (column.identity().equals("ALWAYS") ? "I" : "J")
            : column.nullable() || column.defaultValue() != null || typeCode(file).equals("P")
                ? "Y"
                : "N";
    return typed(Row.of(file), type)
        .set("COLUMN_NAME", column.name())
        .set("SYSTEM_COLUMN_NAME", column.systemName())
        .set("INTERNAL_FIELD_NAME", column.systemName())
        .set("ORDINAL_POSITION", index + 1)
        .set("DATA_TYPE", type.kind().catalogCode())
        .set("LENGTH", type.isDecimal() || type.isString() ? type.length() : type.storage())
        .set("STORAGE", type.storage())
        .set("DATETIME_PRECISION", type.isDatetime() ? type.scale() : null)
        .flag("IS_NULLABLE", column.nullable())
        .flag("IS_UPDATABLE", isWritable(file))
        .set("HAS_DEFAULT", generated == null ? hasDefault : generated.catalogCode())
        .set("COLUMN_EXPRESSION", generated == null ? null : generated.expression())
        .set("COLUMN_DEFAULT", column.defaultValue())
        .set(
            "COLUMN_HEADING", Objects.toString(remark(Remark.HEADING, file, column), column.name()))
        .set("COLUMN_TEXT", remark(Remark.TEXT, file, column))
        .set("LONG_COMMENT", remark(Remark.COMMENT, file, column))
        .yesNo("IS_IDENTITY", column.identity() != null)
        .set("IDENTITY_GENERATION", column.identity())
        .set("HIDDEN", column.hidden() ? "P" : "N")
        .flag("HAS_FLDPROC", false);
  }

  /** A field of a logical file has the remarks of the physical file's. */
  private @Nullable String remark(Remark remark, SqlObject file, Column column) {
    SqlObject owner = typeCode(file).equals("L") ? file.basedOn().get(0) : file;
    return dictionary.remark(remark, owner.id(), column.name());
  }

  /** Sets the columns that describe a type in both SYSCOLUMNS and SYSPARMS. */
  static Row typed(Row row, DataType type) {
    if (type.isString()) {
      row.set("CHARACTER_MAXIMUM_LENGTH", type.length())
          .set("CCSID", type.is(Family.BYTES) ? DataType.BIT_DATA : type.ccsid());
    } else if (type.is(Family.NUMBER)) {
      boolean exact = type.isInteger() || type.isDecimal();
      boolean binary = !type.isDecimal() && type.kind() != DataType.Kind.DECFLOAT;
      row.set("NUMERIC_PRECISION", type.length() - (binary ? 1 : 0))
          .set("NUMERIC_SCALE", exact ? type.scale() : null);
    }
    return row;
  }

  private Stream<View> sqlViews() {
    return dictionary.all(View.class).filter(view -> view.origin() == Origin.SQL);
  }

  Stream<Row> views() {
    return sqlViews()
        .map(
            view ->
                Row.of(view)
                    .naming("VIEW", view.identity())
                    .set("SEQNO", 1)
                    .set("CHECK_OPTION", "N")
                    .set("VIEW_DEFINITION", view.definition())
                    .set("VIEW_DEFINER", view.library().owner())
                    .flag("IS_UPDATABLE", false)
                    .flag("IS_DELETABLE", false)
                    .yesNo("IS_INSERTABLE_INTO", false));
  }

  Stream<Row> viewDependencies() {
    return sqlViews()
        .flatMap(
            view ->
                view.basedOn().stream()
                    .map(
                        base ->
                            dependency(base instanceof Routine ? new Row() : Row.of(base), base)
                                .naming("VIEW", view.identity())));
  }

  Stream<Row> summaryDependencies() {
    return dictionary
        .all(Table.class)
        .flatMap(table -> table.basedOn().stream().map(base -> dependency(Row.of(table), base)));
  }

  Stream<Row> periods() {
    return dictionary
        .all(Table.class)
        .filter(table -> table.indexOf(Generated.ROW_BEGIN) >= 0)
        .filter(table -> table.indexOf(Generated.ROW_END) >= 0)
        .map(this::period);
  }

  private Row period(Table table) {
    Table history = dictionary.historyOf(table);
    Row row =
        Row.of(table)
            .set("PERIOD_NAME", "SYSTEM_TIME")
            .set(
                "BEGIN_COLUMN_NAME", table.columns().get(table.indexOf(Generated.ROW_BEGIN)).name())
            .set("END_COLUMN_NAME", table.columns().get(table.indexOf(Generated.ROW_END)).name());
    return history == null
        ? row
        : row.naming("HISTORY_TABLE", history.identity())
            .yesNo("ON_DELETE_ADD_EXTRA_ROW", dictionary.recordsDeletes(table));
  }

  /** SYSFILES, which has no row for an alias. */
  Stream<Row> descriptions() {
    return files()
        .filter(file -> !(file instanceof Alias))
        .map(
            file ->
                Row.of(file)
                    .set("NATIVE_TYPE", file instanceof View ? "LOGICAL" : "PHYSICAL")
                    .set("ACCESS_PATH_TYPE", accessPathType(file))
                    .set("BASED_ON_FILES", file instanceof View ? basedOnFiles(file) : null));
  }

  private static String accessPathType(SqlObject file) {
    SqlObject.Key key =
        file instanceof Table table ? table.key() : file instanceof View view ? view.key() : null;
    return key == null ? "ARRIVAL SEQUENCE" : key.unique() ? "KEYED UNIQUE" : "KEYED NO ORDER";
  }

  private static String basedOnFiles(SqlObject file) {
    return file.basedOn().stream()
        .filter(base -> !(base instanceof Routine))
        .map(
            base ->
                "{\"LIBRARY\":\"%s\",\"FILE\":\"%s\"}"
                    .formatted(base.library().systemName(), base.identity().systemName()))
        .collect(Collectors.joining(",", "{\"BASED_ON_FILES\":[", "]}"));
  }

  static Row dependency(Row row, SqlObject base) {
    return row.naming("OBJECT", base.identity()).set("OBJECT_TYPE", typeName(base));
  }

  /** The library object itself, which grows with its list of objects. */
  static long sizeOf(Library library, Dictionary dictionary) {
    return OBJECT_SIZE
        * (1 + dictionary.objects().filter(object -> object.library() == library).count());
  }
}
