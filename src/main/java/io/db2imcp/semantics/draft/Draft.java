package io.db2imcp.semantics.draft;

import io.db2imcp.business.Metric;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.index.Keys;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Drafts the business YAML for a library's tables and physical files. */
public final class Draft {
  public static final int MAX_TABLES = 500;
  public static final int MAX_ROWS = 10_000;

  private final Session session;
  private final RowReader reader;
  private final JoinGuesser joins;
  private final Consumer<String> progress;
  private final YamlText yaml = new YamlText();
  private final Map<Table, List<List<Column>>> keys = new HashMap<>();
  private final List<CodeFile> codeFiles = new ArrayList<>();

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
    yaml.comment(
        0,
        "Answers carry a warning for as long as their metric's description has \""
            + Metric.UNCONFIRMED
            + "\".");
    yaml.comment(0, "Joins were sought in " + String.join(", ", searched) + ".");
    List<Table> tables = tables(library, filter);
    if (tables.isEmpty()) {
      throw Failure.notFound(
          "Library %s has no table or physical file%s."
              .formatted(library, filter.matchesEverything() ? "" : " that fits the filter"));
    }
    tables.forEach(this::readKeys);
    searched.forEach(name -> tables(name, NameFilter.parse(null)).forEach(this::readKeys));
    List<TableDraft> drafts = new ArrayList<>();
    for (Table table : tables) {
      progress.accept(
          "Sampling %s (%d of %d)"
              .formatted(table.qualifiedName(), drafts.size() + 1, tables.size()));
      drafts.add(guess(table, rows));
    }
    write(drafts);
    return yaml.toString();
  }

  private void write(List<TableDraft> drafts) {
    Routes routes = new Routes(drafts);
    DefinitionNames names =
        new DefinitionNames(session.business(), drafts.stream().map(draft -> draft.table).toList());
    DimensionWriter dimensions = new DimensionWriter(drafts, routes, names, yaml);
    yaml.line(0, "version: 1");
    yaml.section(
        0,
        "annotations",
        () -> drafts.forEach(draft -> new AnnotationWriter(draft, yaml).annotation()));
    yaml.section(
        0, "masking", () -> drafts.forEach(draft -> new AnnotationWriter(draft, yaml).masks()));
    yaml.section(0, "dimensions", dimensions::write);
    yaml.section(
        0,
        "metrics",
        () ->
            drafts.forEach(
                draft -> new MetricWriter(draft, routes, dimensions, names, yaml).write()));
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
          "Only the first %d tables of %s, by name, were looked at."
              .formatted(MAX_TABLES, library));
    }
    return page.rows().stream().filter(table -> !table.source()).toList();
  }

  /** A key with a column that is masked, or is proposed for a mask, can serve no join. */
  private void readKeys(Table table) {
    List<List<Column>> own = new ArrayList<>();
    if (keys.putIfAbsent(table, own) != null) {
      return;
    }
    progress.accept("Reading the keys of " + table.qualifiedName());
    try {
      for (List<String> names : new Keys(session.unfilteredCatalog(), table).unique()) {
        List<Column> readable = reader.readable(table);
        List<Column> key =
            names.stream()
                .flatMap(name -> readable.stream().filter(column -> column.name().equals(name)))
                .toList();
        if (key.size() == names.size() && own.stream().noneMatch(key::containsAll)) {
          own.add(key);
          joins.consider(table, key);
        }
      }
      if (!own.isEmpty()) {
        CodeFile.read(table, own.get(0), reader).ifPresent(codeFiles::add);
      }
    } catch (Failure failure) {
      note("The keys of " + table.qualifiedName() + " were not read: " + failure.getMessage());
    }
  }

  /** A file that is locked or forbidden costs its own guesses, and no others. */
  private TableDraft guess(Table table, int rows) {
    TableDraft draft = new TableDraft(table, keys.getOrDefault(table, List.of()));
    try {
      draft.readCatalog(reader);
      draft.readRows(Sample.read(table, rows, reader), joins, codeFiles);
    } catch (Failure failure) {
      String text = table.qualifiedName() + " could not be sampled: " + failure.getMessage();
      progress.accept(text);
      draft.notes.add(text);
    }
    return draft;
  }

  private void note(String text) {
    progress.accept(text);
    yaml.comment(0, text);
  }
}
