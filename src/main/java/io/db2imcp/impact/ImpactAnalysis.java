package io.db2imcp.impact;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.program.Program;
import io.db2imcp.catalog.program.Programs;
import io.db2imcp.config.ProgramSettings;
import io.db2imcp.impact.Finding.FieldUse;
import io.db2imcp.impact.ProgramSearch.FileName;
import io.db2imcp.impact.SourceSearch.Hits;
import io.db2imcp.impact.Use.User;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers one question of what uses a file, a field or a program. */
public final class ImpactAnalysis {
  /** Programs first, since no other tool tells of them. */
  private static final Comparator<Finding> ORDER =
      Comparator.comparing(
              (Finding finding) -> Objects.requireNonNullElse(finding.fieldUse(), FieldUse.UNKNOWN))
          .thenComparing(finding -> finding.user().program() == null)
          .thenComparing(finding -> finding.user().type())
          .thenComparing(finding -> finding.user().library())
          .thenComparing(finding -> finding.user().name());

  /**
   * @param libraries those whose programs were searched
   * @param warnings those of {@code notSeen} that leave a whole search out
   */
  public record Answer(
      List<Finding> findings,
      List<String> libraries,
      List<String> notSeen,
      List<String> warnings) {}

  private final Session session;
  private final ProgramLibraries choice;
  private final Gaps gaps;
  private final Dependents dependents;
  private final ProgramSearch programs;
  private final SourceSearch source;
  private final Map<Program, Hits> hits = new HashMap<>();

  /**
   * @param libraries as the caller typed them. Empty for the usual ones
   */
  public ImpactAnalysis(
      Session session, Sources sources, ProgramSettings settings, List<String> libraries) {
    this.session = session;
    gaps = new Gaps(session);
    choice = new ProgramLibraries(session, settings, libraries, gaps);
    dependents = new Dependents(session, gaps);
    programs = new ProgramSearch(session.unfilteredCatalog(), settings, gaps);
    source = new SourceSearch(session, sources, gaps);
  }

  /** The programs and service programs of a library that the caller may see. */
  public static List<Program> programsIn(Session session, Library library) {
    session.catalog().require(library.name());
    return new Programs(session.unfilteredCatalog(), library)
        .all().stream().filter(program -> program.type() != Program.Type.QUERY).toList();
  }

  /** As {@link #programsIn}, for a hint that must not fail the analysis of a file. */
  public List<Program> programsIfReadable(Library library) {
    return gaps.attempt("The programs in " + library.name(), "", () -> programsIn(session, library))
        .orElse(List.of());
  }

  /**
   * @param namesakes a program, a service program, or both of one name
   */
  public Answer ofPrograms(List<Program> namesakes) {
    List<Library> libraries = choice.around(List.of(namesakes.get(0).library()));
    dependents.findFor(namesakes.get(0), libraries);
    for (Program called : namesakes) {
      libraries.forEach(library -> programs.findCallers(library, called));
    }
    gaps.usual(
        "Calls by a name in a variable, and calls from menus, commands, job schedules, exit points, SQL and other systems.");
    return answer(byUser(List.of()), libraries, (user, uses) -> null);
  }

  /**
   * @param field null for the file as a whole
   */
  public Answer ofFile(Table table, @Nullable Column field) {
    List<String> names =
        field == null ? List.of() : Stream.of(field.name(), field.systemName()).distinct().toList();
    dependents.findFor(table);
    List<FileName> files = dependents.files();
    List<Library> libraries = choice.around(files.stream().map(FileName::library).toList());
    libraries.forEach(library -> programs.findUsers(library, files, names));
    Map<User, List<Use>> found = byUser(inSourceOfUnknownSql(files));
    gaps.usual(
        "Overrides (OVRDBF), file names in variables, native access from C, and SQL that comes from scripts, QM queries, ODBC or JDBC.");
    gaps.usual(
        "Files that take a field's definition from it (REF, REFFLD), DDM files, and modules that are not bound into a program.");
    if (field == null) {
      return answer(found, libraries, (user, uses) -> null);
    }

    hits.clear();
    hits.putAll(source.search(programsOf(found.keySet()), names));
    gaps.usual(
        "A field under another name (PREFIX, RENAME), in a copy member, or moved with its whole record. A program that is not_named may still use it, and may need to be compiled again.");
    FieldSearch search = new FieldSearch(session.unfilteredCatalog(), table, names, files, gaps);
    return answer(found, libraries, (user, uses) -> fieldUse(user, uses, search));
  }

  /** Where the catalog cannot tell what a program's SQL uses, its source may. */
  private List<Use> inSourceOfUnknownSql(List<FileName> files) {
    gaps.usual(
        "Dynamic SQL, of which only the source text was searched, in",
        programs.withDynamicSql().stream().map(Program::qualifiedName).toList());
    gaps.usual(
        "Statements that hold the file's name, and that Db2 could not parse, in",
        programs.withUnparsedSql().stream().map(Program::qualifiedName).toList());
    Set<User> known = programs.uses().stream().map(Use::user).collect(Collectors.toSet());
    List<Program> open =
        Stream.concat(programs.withDynamicSql().stream(), programs.withUnparsedSql().stream())
            .distinct()
            .filter(program -> !known.contains(User.of(program)))
            .toList();
    hits.putAll(source.search(open, FileName.spellings(files)));
    return open.stream()
        .filter(program -> !Objects.requireNonNull(hits.get(program)).lines().isEmpty())
        .map(
            program ->
                new Use(
                    User.of(program),
                    List.of("not stated"),
                    null,
                    "source text",
                    Use.Match.LIBRARY_LIST))
        .toList();
  }

  private Map<User, List<Use>> byUser(List<Use> further) {
    Map<User, List<Use>> found = new LinkedHashMap<>();
    Map<List<String>, User> sqlObjects = new HashMap<>();
    for (Use use : dependents.uses()) {
      User user = use.user();
      found.computeIfAbsent(user, first -> new ArrayList<>()).add(use);
      if (user.type().matches("FUNCTION|PROCEDURE|TRIGGER")) {
        sqlObjects.put(List.of(user.library(), user.name()), user);
      }
    }
    // Db2 compiles an SQL routine or trigger into a program, which would be the same object twice.
    for (Use use : Stream.concat(programs.uses().stream(), further.stream()).toList()) {
      Program program = Objects.requireNonNull(use.user().program());
      User user =
          sqlObjects.getOrDefault(
              List.of(program.library().name(), programs.sqlName(program)), use.user());
      found.computeIfAbsent(user, first -> new ArrayList<>()).add(use);
    }
    return found;
  }

  private FieldUse fieldUse(User user, List<Use> uses, FieldSearch search) {
    Program program = user.program();
    Hits own = hits.get(program);
    if (program == null || own == null) {
      return search.of(user, uses);
    }
    if (!own.lines().isEmpty()
        || programs.namesColumnInSql(program)
        || (user.type().equals(Dependents.TRIGGER) && search.of(user, uses) == FieldUse.NAMED)) {
      return FieldUse.NAMED;
    }
    boolean sure =
        own.whole()
            && search.keepsItsName(uses)
            && !programs.withDynamicSql().contains(program)
            && !programs.withUnparsedSql().contains(program);
    return sure ? FieldUse.NOT_NAMED : FieldUse.UNKNOWN;
  }

  private static List<Program> programsOf(Set<User> users) {
    return users.stream().map(User::program).filter(Objects::nonNull).distinct().toList();
  }

  private Answer answer(
      Map<User, List<Use>> found,
      List<Library> libraries,
      BiFunction<User, List<Use>, @Nullable FieldUse> fieldUse) {
    source.describe(programsOf(found.keySet()));
    List<Finding> findings = new ArrayList<>();
    found.forEach((user, uses) -> findings.add(finding(user, uses, fieldUse.apply(user, uses))));
    findings.sort(ORDER);

    List<String> searched = libraries.stream().map(Library::name).toList();
    if (programs.foundAnyProgram()) {
      gaps.usual(
          "Libraries in which the system showed no program, perhaps for lack of authority",
          programs.emptyLibraries());
      gaps.usual(
          "Programs outside %s. To search other libraries, name them in libraries."
              .formatted(String.join(", ", searched)));
    } else {
      gaps.serious(
          "No program was searched, because none was found in %s. Name the libraries that hold your programs in libraries."
              .formatted(String.join(", ", searched)));
    }
    gaps.usual(
        "Objects that the server's profile has no authority to"
            + (session.rights().hasAllowlist() || session.rights().grant().mayHideTables()
                ? ", those that are hidden from you, and programs that go through them."
                : "."));
    return new Answer(findings, searched, gaps.all(), gaps.serious());
  }

  private Finding finding(User user, List<Use> uses, @Nullable FieldUse fieldUse) {
    Programs.Details details = source.details(user.program());
    Hits own = hits.get(user.program());
    String text = dependents.text(user);
    return new Finding(
        user,
        uses,
        details == null ? null : details.language(),
        text != null || details == null ? text : details.text(),
        details == null ? List.of() : details.origins().stream().map(Object::toString).toList(),
        fieldUse,
        own == null ? List.of() : own.lines());
  }
}
