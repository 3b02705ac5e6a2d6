package io.db2imcp.catalog.host;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.host.DoctorProbes.Step;
import io.db2imcp.catalog.index.KeyedIndexes;
import io.db2imcp.catalog.operations.PackStatement;
import io.db2imcp.catalog.operations.PackTool;
import io.db2imcp.catalog.program.Alias;
import io.db2imcp.catalog.program.EmbeddedSql;
import io.db2imcp.catalog.program.Program;
import io.db2imcp.catalog.program.ProgramReferences;
import io.db2imcp.catalog.program.Programs;
import io.db2imcp.catalog.program.SourceFile;
import io.db2imcp.catalog.program.Trigger;
import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.config.ProgramSettings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.ToolSettings;
import io.db2imcp.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The doctor's steps for the toolsets {@code development} and {@code operations}. Each tool says
 * what it could not read, so a step that fails is only a warning.
 */
public final class ToolsetProbes {
  private static final List<String> COLUMN = List.of("IBMREQD");
  private static final int PROGRAMS_TRIED = 20;

  private final Catalog catalog;
  private final ToolSettings tools;
  private final List<String> libraries;

  public ToolsetProbes(Catalog catalog, ToolSettings tools, SystemSettings system) {
    this.catalog = catalog.fresh();
    this.tools = tools;
    libraries =
        Stream.of(
                tools.programs().libraries().stream(),
                Stream.ofNullable(system.defaultLibrary()),
                system.allowedLibraries().listed().stream())
            .flatMap(names -> names)
            .filter(name -> !Library.isIbms(name))
            .toList();
  }

  /** None for a toolset that is switched off. */
  public List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    if (tools.toolsets().contains(BuiltInToolset.DEVELOPMENT)) {
      String where = "Name a library with programs in " + ProgramSettings.LIBRARIES;
      steps.add(
          new Step("programs", this::programs, where + ", and let the profile use them.", false));
      if (tools.programs().dsppgmref()) {
        steps.add(
            new Step(
                "DSPPGMREF",
                () -> ProgramReferences.of(catalog, somePrograms().get(0).library()),
                where + ", and let the profile run DSPPGMREF through QCMDEXC.",
                false));
      }
      steps.add(
          new Step(
              "source members",
              this::source,
              where + ", and let the profile read their source files.",
              false));
    }
    if (tools.toolsets().contains(BuiltInToolset.OPERATIONS)) {
      for (PackTool tool : PackTool.ALL) {
        steps.add(
            new Step(
                tool.name(),
                () -> operations(tool),
                "Give the profile the authority that docs/operations.md lists for this tool.",
                false));
      }
    }
    return steps;
  }

  private void operations(PackTool tool) {
    for (PackStatement statement : tool.statements()) {
      statement.read(catalog, tool.values(tool.trial(), DoctorProbes.TABLE), List.of(), 1);
    }
  }

  /** Of the first library that has any. */
  private List<Program> somePrograms() {
    for (String library : libraries) {
      List<Program> found = new Programs(catalog, catalog.library(library)).all();
      if (!found.isEmpty()) {
        return found.subList(0, Math.min(found.size(), PROGRAMS_TRIED));
      }
    }
    throw Failure.notFound("No library that the settings name holds a program.");
  }

  private void programs() {
    Table table = DoctorProbes.TABLE;
    Trigger.on(catalog, table);
    Alias.naming(catalog, List.of(table.name()));
    Trigger.naming(catalog, table, COLUMN);
    KeyedIndexes.withKey(catalog, table, COLUMN);
    Program program = somePrograms().get(0);
    Trigger.running(catalog, program);
    Programs programs = new Programs(catalog, program.library());
    programs.details(List.of(program.name()));
    programs.boundTo(program.name());
    programs.externalRoutines();
    EmbeddedSql sql = new EmbeddedSql(catalog, program.library());
    sql.naming(List.of(table.name()), COLUMN);
    sql.dynamic();
  }

  /** Reads the start of a real member, since a member that cannot be read gives no error. */
  private void source() {
    List<Program> some = somePrograms();
    for (Programs.Details program :
        new Programs(catalog, some.get(0).library())
            .details(some.stream().map(Program::name).toList())
            .values()) {
      for (Programs.Origin origin : program.origins()) {
        if (catalog
            .table(origin.library(), origin.file())
            .flatMap(table -> SourceFile.of(catalog, table))
            .filter(file -> reads(file, origin.member()))
            .isPresent()) {
          return;
        }
      }
    }
    throw Failure.notFound("The source of none of the programs that were tried could be read.");
  }

  private boolean reads(SourceFile file, String name) {
    SourceFile.namesIn(catalog, file.table().library().name());
    file.members(NameFilter.parse(name), new Page.Request(0, 1));
    List<SourceFile.Member> member = file.members(List.of(name));
    return !file.search(member, COLUMN, 1).isEmpty() && !file.lines(member.get(0), 1, 1).isEmpty();
  }
}
