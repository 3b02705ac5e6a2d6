package io.db2imcp.catalog.program;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Select;
import io.db2imcp.catalog.Service;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/** The programs of one library. Those that the profile has no authority to are silently missing. */
public record Programs(Catalog catalog, Library library) {
  private static final int NAMES_IN_ONE_READ = 500;

  /**
   * Where a program or one of its modules was compiled from.
   *
   * @param changed when the member had last been changed at that time
   */
  public record Origin(String library, String file, String member, @Nullable String changed) {
    @Override
    public String toString() {
      return "%s/%s(%s)".formatted(library, file, member);
    }
  }

  /**
   * @param allOrigins false if a module was compiled from a stream file, or names no source
   */
  public record Details(
      @Nullable String language, @Nullable String text, List<Origin> origins, boolean allOrigins) {}

  /**
   * A program that is bound to a service program.
   *
   * @param library the service program's, or *LIBL
   */
  public record Binding(Program program, String library) {}

  /** A function or procedure whose body is a program. The routine is in this library. */
  public record ExternalRoutine(String name, String type, String externalName) {}

  /** Cached. It asks for names alone, which is quick however large the library is. */
  public List<Program> all() {
    BoundSql sql =
        BoundSql.of(
            """
            SELECT O.OBJNAME, O.OBJTYPE FROM TABLE(QSYS2.OBJECT_STATISTICS(
              CAST(? AS VARCHAR(258)), '*PGM *SRVPGM *QRYDFN', '*ALLSIMPLE')) O""",
            Spelling.ofSystemName(library.systemName()));
    return Service.OBJECT_STATISTICS.ask(
        () -> catalog.cached(sql, row -> program(row, "OBJNAME", "OBJTYPE")));
  }

  /** An ILE program has its source in its modules, and an older one has it in its own row. */
  public Map<Program, Details> details(List<String> names) {
    Map<Program, Details> found = new HashMap<>();
    for (List<String> some : ListUtils.partition(names, NAMES_IN_ONE_READ)) {
      Map<Program, List<Row>> modules = new HashMap<>();
      for (Row module :
          read(
              """
              SELECT PROGRAM_NAME, OBJECT_TYPE, SOURCE_FILE_LIBRARY, SOURCE_FILE, SOURCE_FILE_MEMBER,
                SOURCE_CHANGE_TIMESTAMP AS CHANGED FROM QSYS2.BOUND_MODULE_INFO""",
              some)) {
        modules.computeIfAbsent(program(module), first -> new ArrayList<>()).add(module);
      }
      for (Row row :
          read(
              """
              SELECT PROGRAM_NAME, OBJECT_TYPE, PROGRAM_ATTRIBUTE, TEXT_DESCRIPTION, SOURCE_FILE_LIBRARY,
                SOURCE_FILE, SOURCE_FILE_MEMBER, SOURCE_FILE_CHANGE_TIMESTAMP AS CHANGED
              FROM QSYS2.PROGRAM_INFO""",
              some)) {
        List<Row> parts = modules.getOrDefault(program(row), List.of(row));
        List<Origin> origins = parts.stream().flatMap(Programs::originOf).toList();
        found.put(
            program(row),
            new Details(
                row.optionalText("PROGRAM_ATTRIBUTE"),
                row.optionalText("TEXT_DESCRIPTION"),
                origins.stream().distinct().toList(),
                origins.size() == parts.size()));
      }
    }
    return found;
  }

  private List<Row> read(String head, List<String> names) {
    BoundSql sql =
        new Select(head)
            .whereName("PROGRAM_LIBRARY", Spelling.ofSystemName(library.systemName()))
            .whereAnyIn(names.stream().map(Spelling::ofSystemName).toList(), "PROGRAM_NAME")
            .then("");
    return Service.PROGRAM_INFO.ask(() -> catalog.list(sql, row -> row));
  }

  private static Stream<Origin> originOf(Row row) {
    return row.optionalText("SOURCE_FILE_MEMBER") == null
        ? Stream.empty()
        : Stream.of(
            new Origin(
                CatalogRows.systemName(row, "SOURCE_FILE_LIBRARY"),
                CatalogRows.systemName(row, "SOURCE_FILE"),
                CatalogRows.systemName(row, "SOURCE_FILE_MEMBER"),
                row.optionalText("CHANGED")));
  }

  /** Those that are bound to a service program of this name, in whichever library. */
  public List<Binding> boundTo(String serviceProgram) {
    BoundSql sql =
        new Select(
                "SELECT PROGRAM_NAME, OBJECT_TYPE, BOUND_SERVICE_PROGRAM_LIBRARY FROM QSYS2.BOUND_SRVPGM_INFO")
            .whereName("PROGRAM_LIBRARY", Spelling.ofSystemName(library.systemName()))
            .whereName("BOUND_SERVICE_PROGRAM", Spelling.ofSystemName(serviceProgram))
            .then("");
    return Service.PROGRAM_INFO.ask(
        () ->
            catalog.list(
                sql,
                row ->
                    new Binding(
                        program(row),
                        CatalogRows.systemName(row, "BOUND_SERVICE_PROGRAM_LIBRARY"))));
  }

  /** Cached. */
  public List<ExternalRoutine> externalRoutines() {
    return catalog.cached(
        new Select("SELECT ROUTINE_NAME, ROUTINE_TYPE, EXTERNAL_NAME FROM QSYS2.SYSROUTINES")
            .whereName("ROUTINE_SCHEMA", library.name())
            .where("ROUTINE_BODY = 'EXTERNAL'")
            .then(""),
        row ->
            new ExternalRoutine(
                row.text("ROUTINE_NAME"), row.text("ROUTINE_TYPE"), row.text("EXTERNAL_NAME")));
  }

  private Program program(Row row) {
    return program(row, "PROGRAM_NAME", "OBJECT_TYPE");
  }

  private Program program(Row row, String name, String type) {
    return new Program(library, CatalogRows.systemName(row, name), Program.Type.of(row.text(type)));
  }
}
