package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Dictionary.Remark;
import io.db2imcp.demo.model.Library;
import io.db2imcp.demo.model.SqlObject;
import io.db2imcp.demo.model.SqlObject.Alias;
import io.db2imcp.demo.model.SqlObject.Origin;
import io.db2imcp.demo.model.SqlObject.Routine;
import io.db2imcp.demo.model.SqlObject.Table;
import io.db2imcp.demo.model.SqlObject.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The services that see files as objects of the operating system. */
record ObjectServices(Dictionary dictionary) {

  /** OBJECT_STATISTICS, which knows libraries, files and programs here. */
  Stream<Row> statistics(String schema, String typeList, String name) {
    List<String> types = List.of(typeList.replace("*", "").split("[ ,]+"));
    boolean all = types.contains("ALL");
    Stream<Row> libraries =
        dictionary
            .libraries()
            .filter(
                library ->
                    types.contains("LIB") && (schema.equals("QSYS") || isIn(library, schema)))
            .filter(library -> matches(name, library.name(), library.systemName()))
            .map(this::library);
    Stream<Row> files =
        dictionary
            .objects()
            .filter(file -> (all || types.contains("FILE")) && !(file instanceof Routine))
            .filter(file -> isIn(file.library(), schema))
            .filter(file -> matches(name, file.name(), file.identity().systemName()))
            .map(this::file);
    Stream<Row> programs =
        dictionary
            .programs()
            .filter(program -> all || types.contains(program.type().substring(1)))
            .filter(program -> isIn(program.library(), schema))
            .filter(program -> matches(name, program.name(), program.name()))
            .map(
                program ->
                    new Row()
                        .set("OBJNAME", program.name())
                        .set("OBJLONGNAME", program.name())
                        .set("OBJTYPE", program.type())
                        .set("OBJLIB", program.library().systemName()));
    return Stream.of(libraries, files, programs).flatMap(rows -> rows);
  }

  private static boolean isIn(Library library, String schema) {
    return schema.startsWith("*ALLUSR")
        ? !library.isSystem()
        : !schema.isEmpty() && matches(schema, library.name(), library.systemName());
  }

  /** The pattern is a name, perhaps in quotes; a generic name; or *ALL and its like. */
  private static boolean matches(String pattern, String name, String systemName) {
    String plain = pattern.replaceAll("^\"(.*)\"$", "$1");
    return pattern.isEmpty()
        || pattern.startsWith("*ALL")
        || plain.equals(name)
        || plain.equals(systemName)
        || (pattern.endsWith("*") && systemName.startsWith(pattern.replace("*", "")));
  }

  private Row library(Library library) {
    return new Row()
        .set("OBJNAME", library.systemName())
        .set("OBJLONGNAME", library.name())
        .set("OBJTYPE", "*LIB")
        .set("OBJLIB", "QSYS")
        .set("OBJLONGSCHEMA", "QSYS")
        .set("OBJOWNER", library.owner())
        .set("OBJATTRIBUTE", "PROD")
        .set("OBJCREATED", library.created())
        .set("OBJSIZE", FileViews.sizeOf(library, dictionary))
        .set("OBJTEXT", dictionary.text(library.id()))
        .yesNo("JOURNALED", false);
  }

  private Row file(SqlObject file) {
    boolean dds = List.of("P", "L").contains(FileViews.typeCode(file));
    Row row =
        new Row()
            .set("OBJNAME", file.identity().systemName())
            .set("OBJLONGNAME", file.name())
            .set("OBJTYPE", "*FILE")
            .set("OBJLIB", file.library().systemName())
            .set("OBJLONGSCHEMA", file.library().name())
            .set("OBJOWNER", file.library().owner())
            .set("OBJATTRIBUTE", file instanceof Alias ? "DDMF" : isPhysical(file) ? "PF" : "LF")
            .set("OBJCREATED", file.identity().created())
            .set("CHANGE_TIMESTAMP", file.identity().created())
            .set("OBJSIZE", FileViews.OBJECT_SIZE)
            .set("DAYS_USED_COUNT", 0)
            .set("OBJTEXT", dictionary.text(file.id()))
            .set("SQL_OBJECT_TYPE", dds ? null : FileViews.typeName(file))
            .yesNo("JOURNALED", false);
    return file instanceof Table table && table.journalImages() != null ? journal(row, table) : row;
  }

  private static boolean isPhysical(SqlObject file) {
    return file instanceof Table && !FileViews.typeCode(file).equals("V");
  }

  private Row journal(Row row, Table table) {
    return row.yesNo("JOURNALED", true)
        .set("JOURNAL_LIBRARY", table.library().systemName())
        .set("JOURNAL_NAME", JournalServices.JOURNAL)
        .set("JOURNAL_IMAGES", table.journalImages())
        .set("OMIT_JOURNAL_ENTRY", table.origin() == Origin.DDS ? "*NONE" : "*OPNCLO")
        .set("JOURNAL_START_TIMESTAMP", dictionary.firstCreated(table));
  }

  /** JOURNALED_OBJECTS. */
  Stream<Row> journaled() {
    return dictionary
        .all(Table.class)
        .filter(table -> table.journalImages() != null)
        .map(
            table ->
                journal(new Row(), table)
                    .set("OBJECT_TYPE", "*FILE")
                    .set("OBJECT_LIBRARY", table.library().systemName())
                    .set("OBJECT_NAME", table.identity().systemName())
                    .set("FILE_TYPE", "PHYSICAL"));
  }

  /** RELATED_OBJECTS, which takes system names alone, and goes on through views. */
  Stream<Row> related(String library, String systemName) {
    SqlObject file = dictionary.findFile(library, systemName);
    if (file == null
        || file instanceof Alias
        || !file.identity().systemName().equals(systemName)
        || !file.library().systemName().equals(library)) {
      return Stream.empty();
    }
    List<Row> rows = new ArrayList<>();
    List<SqlObject> sources = new ArrayList<>(List.of(file));
    for (int i = 0; i < sources.size(); i++) {
      SqlObject source = sources.get(i);
      for (SqlObject dependent : dictionary.dependents(source)) {
        rows.add(relation(source, dependent, relatedType(dependent)));
        if (dependent instanceof View view
            && view.origin() == Origin.SQL
            && !sources.contains(view)) {
          sources.add(view);
        }
      }
      dictionary
          .all(Alias.class)
          .filter(alias -> dictionary.findFile(alias.targetLibrary(), alias.target()) == source)
          .forEach(alias -> rows.add(relation(source, alias, "ALIAS")));
    }
    dictionary
        .all(Table.class)
        .filter(child -> child.constraints().stream().anyMatch(key -> key.refersTo(file)))
        .forEach(
            child ->
                rows.add(
                    relation(file, child, "FOREIGN KEY")
                        .set("LIBRARY_NAME", null)
                        .set("SYSTEM_NAME", null)));
    return rows.stream();
  }

  private static String relatedType(SqlObject dependent) {
    if (dependent instanceof View view && view.origin() == Origin.DDS) {
      return view.key() == null ? "LOGICAL FILE" : "KEYED LOGICAL FILE";
    }
    return dependent instanceof Table ? "MATERIALIZED QUERY TABLE" : FileViews.typeName(dependent);
  }

  private Row relation(SqlObject source, SqlObject dependent, String type) {
    return new Row()
        .set("SOURCE_SCHEMA_NAME", source.library().name())
        .set("SOURCE_SQL_NAME", source.name())
        .set("SQL_OBJECT_TYPE", type)
        .set("SCHEMA_NAME", dependent.library().name())
        .set("SQL_NAME", dependent.name())
        .set("LIBRARY_NAME", dependent instanceof Routine ? null : dependent.library().systemName())
        .set("SYSTEM_NAME", dependent.identity().systemName())
        .set("OBJECT_OWNER", dependent.library().owner())
        .set("LONG_COMMENT", dictionary.remark(Remark.COMMENT, dependent.id(), ""))
        .set("OBJECT_TEXT", dictionary.text(dependent.id()))
        .set("LAST_ALTERED", dependent.identity().created());
  }
}
