package io.db2imcp.impact;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.program.EmbeddedSql;
import io.db2imcp.catalog.program.Program;
import io.db2imcp.catalog.program.ProgramReferences;
import io.db2imcp.catalog.program.Programs;
import io.db2imcp.config.ProgramSettings;
import io.db2imcp.impact.Use.Match;
import io.db2imcp.impact.Use.User;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks through the programs of some libraries, and collects their uses of one object. */
final class ProgramSearch {
  private static final String COMMAND = "DSPPGMREF";

  private final Catalog catalog;
  private final ProgramSettings settings;
  private final Gaps gaps;
  private final List<Use> uses = new ArrayList<>();
  private final List<Program> dynamic = new ArrayList<>();
  private final List<Program> unparsed = new ArrayList<>();
  private final Set<Program> namingColumn = new HashSet<>();
  private final Map<Program, String> sqlNames = new HashMap<>();
  private final List<String> empty = new ArrayList<>();
  private boolean anyProgram;

  ProgramSearch(Catalog catalog, ProgramSettings settings, Gaps gaps) {
    this.catalog = catalog;
    this.settings = settings;
    this.gaps = gaps;
  }

  /**
   * @param files the file in question, and then the logical files, views and aliases over it
   * @param column the names of a field, or none
   */
  void findUsers(Library library, List<FileName> files, List<String> column) {
    List<Program> programs = programsIn(library);
    if (programs.isEmpty()) {
      return;
    }
    Set<String> systemNames = files.stream().map(FileName::systemName).collect(Collectors.toSet());
    for (ProgramReferences.Reference reference : references(programs, "*FILE", systemNames)) {
      FileName file = closest(files, reference.library(), reference.name()).orElseThrow();
      uses.add(
          new Use(
              User.of(reference.from()),
              nativeUsage(reference.usage()),
              through(file, files),
              COMMAND,
              Match.of(reference.library(), file.library())));
    }
    EmbeddedSql sql = new EmbeddedSql(catalog, library);
    String subject = "The embedded SQL in " + library.name();
    gaps.attempt(subject, "", () -> sql.naming(FileName.spellings(files), column))
        .ifPresent(statements -> statements.forEach(statement -> add(statement, files)));
    gaps.attempt(subject, "", sql::dynamic).ifPresent(dynamic::addAll);
  }

  private void add(EmbeddedSql.Statement statement, List<FileName> files) {
    Program program = statement.program();
    sqlNames.put(program, statement.sqlName());
    if (!statement.parsed()) {
      unparsed.add(program);
    }
    for (EmbeddedSql.TableUse table : statement.tables()) {
      FileName file = closest(files, table.library(), table.name()).orElse(null);
      // Unlike a file that a compiler found, a library that SQL states holds at run time too.
      if (file != null && Match.of(table.library(), file.library()) != Match.OTHER_LIBRARY) {
        String action = table.action().toLowerCase(Locale.ROOT);
        uses.add(
            new Use(
                User.of(program),
                List.of(action.equals("query") ? "read" : action),
                through(file, files),
                "embedded SQL",
                Match.of(table.library(), file.library())));
        if (statement.namesColumn()) {
          namingColumn.add(program);
        }
      }
    }
  }

  void findCallers(Library library, Program called) {
    List<Program> programs = programsIn(library);
    for (ProgramReferences.Reference reference :
        references(programs, called.type().code(), Set.of(called.name()))) {
      addCall(reference.from(), COMMAND, reference.library(), called);
    }
    if (called.type() == Program.Type.SERVICE_PROGRAM && !programs.isEmpty()) {
      gaps.attempt(
              "The bindings in " + library.name(),
              "",
              () -> new Programs(catalog, library).boundTo(called.name()))
          .orElse(List.of())
          .forEach(binding -> addCall(binding.program(), "binding", binding.library(), called));
    }
  }

  private void addCall(Program caller, String foundBy, String library, Program called) {
    uses.add(
        new Use(
            User.of(caller), List.of("call"), null, foundBy, Match.of(library, called.library())));
  }

  private List<Program> programsIn(Library library) {
    List<Program> programs =
        gaps.attempt("The programs in " + library.name(), "", new Programs(catalog, library)::all)
            .orElse(List.of());
    anyProgram |= !programs.isEmpty();
    if (programs.isEmpty()) {
      empty.add(library.name());
    }
    return programs;
  }

  /**
   * @param programs all those of one library
   */
  private List<ProgramReferences.Reference> references(
      List<Program> programs, String type, Set<String> names) {
    if (programs.isEmpty()) {
      return List.of();
    }
    if (!settings.dsppgmref()) {
      gaps.serious(
          "Native reads and writes, queries and calls were not looked for, because %s=false. Most RPG, COBOL and CL is therefore missing."
              .formatted(ProgramSettings.DSPPGMREF));
      return List.of();
    }
    Library library = programs.get(0).library();
    Optional<ProgramReferences> found =
        gaps.attempt(
            "The native reads and writes, queries and calls in " + library.name(),
            "The profile needs authority to DSPPGMREF and to the programs, and no exit program may forbid QCMDEXC.",
            () -> ProgramReferences.of(catalog, library));
    if (found.isEmpty()) {
      return List.of();
    }
    Set<Program> told = found.get().programs();
    gaps.usual(
        "Programs of which DSPPGMREF told nothing, perhaps for lack of authority",
        programs.stream().filter(one -> !told.contains(one)).map(Program::qualifiedName).toList());
    return found.get().to(type, names);
  }

  private static Optional<FileName> closest(
      List<FileName> files, @Nullable String library, String name) {
    return files.stream()
        .filter(file -> file.isNamed(name))
        .min(Comparator.comparing(file -> Match.of(library, file.library())));
  }

  private static @Nullable String through(FileName file, List<FileName> files) {
    return file.equals(files.get(0)) ? null : file.toString();
  }

  private static List<String> nativeUsage(int sum) {
    List<String> all = List.of("read", "insert", "update or delete");
    List<String> stated =
        all.stream().filter(usage -> (sum >> all.indexOf(usage) & 1) == 1).toList();
    return stated.isEmpty() ? List.of("not stated") : stated;
  }

  List<Use> uses() {
    return uses;
  }

  boolean foundAnyProgram() {
    return anyProgram;
  }

  List<String> emptyLibraries() {
    return empty;
  }

  List<Program> withDynamicSql() {
    return dynamic;
  }

  /** Those with a statement that holds a file's name, and that Db2 could not parse. */
  List<Program> withUnparsedSql() {
    return unparsed;
  }

  boolean namesColumnInSql(Program program) {
    return namingColumn.contains(program);
  }

  /** The name of the SQL routine or trigger that Db2 made a program for, or else its own. */
  String sqlName(Program program) {
    return sqlNames.getOrDefault(program, program.name());
  }

  /** Something that a program can name in order to reach the file. An index is one too. */
  record FileName(Library library, String name, String systemName) {
    static FileName of(Table table) {
      return new FileName(table.library(), table.name(), table.systemName());
    }

    static List<String> spellings(List<FileName> files) {
      return files.stream()
          .flatMap(file -> Stream.of(file.name, file.systemName))
          .distinct()
          .toList();
    }

    boolean isNamed(String candidate) {
      return name.equals(candidate) || systemName.equals(candidate);
    }

    @Override
    public String toString() {
      return library.name() + "." + name;
    }
  }
}
