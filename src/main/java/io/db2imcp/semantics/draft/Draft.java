package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Drafts the annotations of a library's tables and physical files. */
public final class Draft {
  public static final int MAX_TABLES = 500;
  public static final int MAX_ROWS = 10_000;

  private final Session session;
  private final RowReader reader;
  private final JoinGuesser joins;
  private final Consumer<String> progress;
  private final YamlText yaml = new YamlText();

  public Draft(Session session, Queries queries, Consumer<String> progress) {
    this.session = session;
    this.progress = progress;
    reader = new RowReader(session, queries);
    joins = new JoinGuesser(reader);
  }

  /**
   * @param joinTo other libraries whose tables these may refer to. If empty, those of the
   *     allowlist, or without one the default library
   * @param rows the most to read of each table
   * @throws Failure if a library is missing or hidden, or has no table that fits the filter
   */
  public String of(String typedLibrary, NameFilter filter, List<String> joinTo, int rows) {
    String library = session.catalog().existingLibrary(typedLibrary).name();
    Set<String> searched = new LinkedHashSet<>(List.of(library));
    joinTo.forEach(typed -> searched.add(session.catalog().existingLibrary(typed).name()));
    searched.addAll(joinTo.isEmpty() ? usualLibraries() : List.of());

    yaml.comment(
        0,
        "A draft for %s, from the catalog and the first %d rows of each table."
            .formatted(library, rows));
    yaml.comment(
        0,
        "Each guess follows its evidence. Review them: a filter changes every metric of its table.");
    yaml.comment(0, "Joins were sought in " + String.join(", ", searched) + ".");
    List<Table> tables = tables(library, filter);
    if (tables.isEmpty()) {
      throw Failure.notFound(
          "Library %s has no table or physical file%s."
              .formatted(library, filter.matchesEverything() ? "" : " that fits the filter"));
    }
    searched.forEach(this::readKeys);
    yaml.line(0, "version: 1");
    yaml.line(0, "");
    yaml.line(0, "annotations:");
    for (int i = 0; i < tables.size(); i++) {
      Table table = tables.get(i);
      progress.accept(
          "Sampling %s (%d of %d)".formatted(table.qualifiedName(), i + 1, tables.size()));
      annotate(table, rows);
    }
    return yaml.toString();
  }

  private List<String> usualLibraries() {
    String byDefault = session.settings().defaultLibrary();
    return Stream.concat(
            session.rights().libraries().listed().stream(), Stream.ofNullable(byDefault))
        .filter(session.catalog()::sees)
        .flatMap(name -> session.unfilteredCatalog().libraryWithTables(name).stream())
        .map(Library::name)
        .filter(name -> !name.matches("QSYS2?|SYSIBM(ADM)?|SYSTOOLS"))
        .toList();
  }

  private List<Table> tables(String library, NameFilter filter) {
    Page<Table> page =
        session
            .lists()
            .tables(
                library,
                List.of(TableKind.TABLE, TableKind.PHYSICAL_FILE),
                filter,
                new Page.Request(0, MAX_TABLES));
    if (page.truncated()) {
      note(
          0,
          "Only the first %d tables of %s, by name, were looked at."
              .formatted(MAX_TABLES, library));
    }
    List<Table> tables = new ArrayList<>();
    for (Table table : page.rows()) {
      if (YamlText.canName(table.name()) && YamlText.canName(library)) {
        tables.add(table);
      } else {
        note(0, table.qualifiedName() + " is left out: its name needs quotes.");
      }
    }
    return tables;
  }

  private void readKeys(String library) {
    for (Table table : tables(library, NameFilter.parse(null))) {
      progress.accept("Reading the keys of " + table.qualifiedName());
      try {
        joins.consider(table);
      } catch (Failure failure) {
        note(0, "The keys of " + table.qualifiedName() + " were not read: " + failure.getMessage());
      }
    }
  }

  /** A file that is locked or forbidden costs its own guesses, and no others. */
  private void annotate(Table table, int rows) {
    yaml.line(1, YamlText.scalar(table.qualifiedName()) + ":");
    Sample sample = new Sample(table, 0, Map.of(), Set.of());
    List<Guess<JoinGuesser.Link>> links = List.of();
    try {
      sample = Sample.read(table, rows, reader);
      links = joins.guess(sample, text -> note(2, text));
    } catch (Failure failure) {
      note(2, table.qualifiedName() + " could not be sampled: " + failure.getMessage());
    }
    new TableDraft(sample, session.unfilteredCatalog().columns(table), yaml).write(links);
  }

  private void note(int depth, String text) {
    progress.accept(text);
    yaml.comment(depth, text);
  }
}
