package io.db2imcp.catalog.dependency;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Service;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.routine.Functions.Overload;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the names that the catalog records for what an object uses. It looks none of them up. */
final class DependencyRows {
  /**
   * @param library null where the object finds it at run time, through a library list or a path
   * @param type as the catalog spells it, such as TABLE or FUNCTION; empty if it does not say
   */
  record Used(@Nullable String library, String name, String type) {}

  private record UsedBy(Library library, Overload overload) {}

  private DependencyRows() {}

  /** In one statement. The tables are of one library and one kind. */
  static Map<String, List<Used>> byTableName(Catalog catalog, List<Table> tables) {
    List<Map.Entry<String, Used>> rows =
        switch (tables.get(0).kind()) {
          case VIEW ->
              recorded(
                  catalog,
                  tables,
                  "VIEW",
                  "SELECT VIEW_NAME, OBJECT_SCHEMA, OBJECT_NAME, OBJECT_TYPE FROM QSYS2.SYSVIEWDEP");
          case MATERIALIZED_QUERY_TABLE ->
              recorded(
                  catalog,
                  tables,
                  "TABLE",
                  "SELECT TABLE_NAME, OBJECT_SCHEMA, OBJECT_NAME, OBJECT_TYPE FROM QSYS2.SYSTABLEDEP");
          case LOGICAL_FILE -> basedOnFiles(catalog, tables);
          case TABLE, PHYSICAL_FILE, ALIAS -> List.of();
        };
    return rows.stream()
        .distinct()
        .collect(
            Collectors.groupingBy(
                Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }

  private static List<Map.Entry<String, Used>> recorded(
      Catalog catalog, List<Table> tables, String prefix, String head) {
    Select select =
        new Select(head)
            .whereName(prefix + "_SCHEMA", tables.get(0).library().name())
            .whereAnyIn(tables.stream().map(Table::name).toList(), prefix + "_NAME");
    return catalog.list(select.then(""), row -> Map.entry(row.text(prefix + "_NAME"), used(row)));
  }

  /** SYSFILES needs only the authority to the logical file that a query of that file needs. */
  private static List<Map.Entry<String, Used>> basedOnFiles(Catalog catalog, List<Table> files) {
    Library library = files.get(0).library();
    Select select =
        new Select(
                "SELECT TABLE_NAME, %s AS BASED_ON FROM QSYS2.SYSFILES"
                    .formatted(StoredSql.whole("BASED_ON_FILES")))
            .whereName("SYSTEM_TABLE_SCHEMA", Spelling.ofSystemName(library.systemName()))
            .whereAnyIn(
                files.stream().map(file -> Spelling.ofSystemName(file.systemName())).toList(),
                "SYSTEM_TABLE_NAME");
    List<Map.Entry<String, Used>> found = new ArrayList<>();
    for (Row row : Service.SYSFILES.ask(() -> catalog.list(select.then(""), row -> row))) {
      for (FileName base : FileName.basedOn(row.text("BASED_ON"))) {
        String in = base.library();
        found.add(
            Map.entry(
                row.text("TABLE_NAME"),
                new Used(library.isNamed(in) ? library.name() : in, base.file(), "TABLE")));
      }
    }
    return found;
  }

  /** What the static SQL of any of the overloads uses. They are all of one library. */
  static List<Used> ofRoutines(Catalog catalog, Library library, List<Overload> overloads) {
    List<UsedBy> questions = overloads.stream().map(one -> new UsedBy(library, one)).toList();
    Map<UsedBy, List<Used>> used =
        catalog.rememberedEach(questions, open -> readRoutines(catalog, open));
    return questions.stream().flatMap(one -> used.getOrDefault(one, List.of()).stream()).toList();
  }

  private static Function<UsedBy, List<Used>> readRoutines(
      Catalog catalog, List<UsedBy> questions) {
    Select select =
        new Select(
                "SELECT OBJECT_SCHEMA, OBJECT_NAME, OBJECT_TYPE, SPECIFIC_NAME FROM QSYS2.SYSROUTINEDEP")
            .whereName("SPECIFIC_SCHEMA", questions.get(0).library().name())
            .whereAnyIn(
                questions.stream().map(one -> one.overload().specificName()).toList(),
                "SPECIFIC_NAME");
    Map<String, List<Used>> byName =
        catalog.grouped(select.then(""), row -> row.text("SPECIFIC_NAME"), DependencyRows::used);
    return question -> byName.getOrDefault(question.overload().specificName(), List.of());
  }

  /** What a history table or a global variable is built on. */
  static List<Used> linked(Catalog catalog, Premises.Source source, Library library, String name) {
    List<String> libraries = List.of(library.name());
    List<Premises.Fact> links =
        source.readAll(catalog, libraries).stream()
            .filter(link -> link.name().equals(name))
            .toList();
    catalog.relyOn(source, libraries, name, links);
    return links.stream().map(link -> used(link.baseLibrary(), link.baseName(), "")).toList();
  }

  private static Used used(Row row) {
    return used(row.text("OBJECT_SCHEMA"), row.text("OBJECT_NAME"), row.text("OBJECT_TYPE"));
  }

  private static Used used(String library, String name, String type) {
    return new Used(library.isEmpty() || library.startsWith("*") ? null : library, name, type);
  }
}
