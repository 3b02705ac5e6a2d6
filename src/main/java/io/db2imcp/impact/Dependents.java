package io.db2imcp.impact;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.dependency.RelatedObject;
import io.db2imcp.catalog.program.Alias;
import io.db2imcp.catalog.program.Program;
import io.db2imcp.catalog.program.Programs;
import io.db2imcp.catalog.program.Trigger;
import io.db2imcp.impact.ProgramSearch.FileName;
import io.db2imcp.impact.Use.Match;
import io.db2imcp.impact.Use.User;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects what the catalog itself knows to depend on a file or a program. */
final class Dependents {
  static final String TRIGGER = "TRIGGER";
  private static final String FOUND_BY = "catalog";

  /** The kinds of dependent that a program can open in place of the file. */
  private static final Pattern FILES = Pattern.compile("(KEYED )?LOGICAL FILE|VIEW|ALIAS|INDEX");

  /** LIBRARY/PROGRAM(ENTRY), of which only the program is always there. */
  private static final Pattern EXTERNAL_NAME =
      Pattern.compile("(?:([^/]+?) */)?([^/( ]+) *(?:\\(.*)?");

  private final Session session;
  private final Catalog catalog;
  private final Gaps gaps;
  private final List<Use> uses = new ArrayList<>();
  private final List<FileName> files = new ArrayList<>();
  private final Map<User, String> texts = new HashMap<>();

  Dependents(Session session, Gaps gaps) {
    this.session = session;
    this.catalog = session.unfilteredCatalog();
    this.gaps = gaps;
  }

  void findFor(Table table) {
    files.add(FileName.of(table));
    List<Trigger> triggers =
        gaps.attempt("The triggers", "", () -> Trigger.on(catalog, table)).orElse(List.of());
    triggers.forEach(trigger -> add(trigger, trigger.event().toLowerCase(Locale.ROOT)));
    List<RelatedObject> all =
        gaps.attempt(
                "The views, logical files and routines, and so the programs that use them,",
                "",
                () -> session.lists().relatedObjects(table))
            .orElse(List.of());
    List<FileName> logicalFiles = new ArrayList<>();
    for (RelatedObject related : all) {
      String library = Objects.toString(related.schemaName(), "");
      String name = Objects.toString(related.sqlName(), "");
      if (related.type().equals(TRIGGER)
          && triggers.stream()
              .anyMatch(t -> t.library().equals(library) && t.name().equals(name))) {
        continue;
      }
      String source = related.sourceSchemaName() + "." + related.sourceSqlName();
      add(
          new User(library, name, related.type(), null),
          "depends on",
          related.sourceSqlName() == null || source.equals(table.qualifiedName()) ? null : source,
          Match.EXACT,
          related.text());
      if (FILES.matcher(related.type()).matches()) {
        FileName file =
            new FileName(
                new Library(
                    library,
                    CatalogRows.undelimited(Objects.toString(related.libraryName(), library))),
                name,
                CatalogRows.undelimited(Objects.toString(related.systemName(), name)));
        files.add(file);
        if (related.type().endsWith("LOGICAL FILE")) {
          logicalFiles.add(file);
        }
      }
    }
    if (!logicalFiles.isEmpty()) {
      findAliasesOf(logicalFiles);
    }
  }

  /** RELATED_OBJECTS goes on through views, but not through logical files. */
  private void findAliasesOf(List<FileName> logicalFiles) {
    List<Alias> aliases =
        gaps.attempt(
                "The aliases of logical files, and so the programs that use them,",
                "",
                () -> Alias.naming(catalog, FileName.spellings(logicalFiles)))
            .orElse(List.of());
    for (Alias alias : aliases) {
      String library = alias.library().name();
      for (FileName file : logicalFiles) {
        if (file.isNamed(alias.target())
            && file.library().isNamed(alias.targetLibrary())
            && session.catalog().exactTable(library, alias.name()).isPresent()) {
          add(
              new User(library, alias.name(), "ALIAS", null),
              "depends on",
              file.toString(),
              Match.EXACT,
              null);
          files.add(new FileName(alias.library(), alias.name(), alias.systemName()));
        }
      }
    }
  }

  /**
   * @param libraries where to look for routines
   */
  void findFor(Program program, List<Library> libraries) {
    gaps.attempt("The triggers", "", () -> Trigger.running(catalog, program))
        .orElse(List.of())
        .forEach(
            trigger ->
                add(
                    trigger,
                    "call %s on %s.%s"
                        .formatted(
                            trigger.event().toLowerCase(Locale.ROOT),
                            trigger.tableLibrary(),
                            trigger.table())));
    for (Library library : libraries) {
      for (Programs.ExternalRoutine routine :
          gaps.attempt(
                  "The routines in " + library.name(),
                  "",
                  new Programs(catalog, library)::externalRoutines)
              .orElse(List.of())) {
        Matcher name = EXTERNAL_NAME.matcher(routine.externalName());
        if (name.matches() && name.group(2).equals(program.name())) {
          Match match = Match.of(name.group(1), program.library());
          if (match != Match.OTHER_LIBRARY) {
            add(
                new User(library.name(), routine.name(), routine.type(), null),
                "call",
                null,
                match,
                null);
          }
        }
      }
    }
  }

  private void add(Trigger trigger, String usage) {
    if (!session.catalog().sees(trigger.library())
        || !session.catalog().sees(new TableName(trigger.tableLibrary(), trigger.table()))) {
      return;
    }
    Program program =
        !trigger.program().isEmpty() && session.catalog().sees(trigger.programLibrary())
            ? new Program(
                catalog.library(trigger.programLibrary()), trigger.program(), Program.Type.PROGRAM)
            : null;
    add(
        new User(trigger.library(), trigger.name(), TRIGGER, program),
        trigger.enabled() ? usage : usage + " (disabled)",
        null,
        Match.EXACT,
        trigger.text());
  }

  private void add(
      User user, String usage, @Nullable String through, Match match, @Nullable String text) {
    uses.add(new Use(user, List.of(usage), through, FOUND_BY, match));
    if (text != null) {
      texts.put(user, text);
    }
  }

  List<Use> uses() {
    return uses;
  }

  /** The file itself, and then all that a program can open in its place. */
  List<FileName> files() {
    return files.stream().distinct().toList();
  }

  @Nullable String text(User user) {
    return texts.get(user);
  }
}
