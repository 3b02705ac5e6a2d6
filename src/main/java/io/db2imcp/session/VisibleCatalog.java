package io.db2imcp.session;

import io.db2imcp.access.Rights;
import io.db2imcp.access.Sight;
import io.db2imcp.access.VisibleAnnotations;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.FileLayout;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.host.ParsedName;
import io.db2imcp.catalog.index.Keys;
import io.db2imcp.catalog.statistics.Statistics;
import io.db2imcp.failure.Failure;
import io.db2imcp.sql.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the library or table that a caller means, if they may see it, and reads what describes it.
 * Names are as callers type them: in any case, or quoted. A hidden library is refused, and a hidden
 * table of a library that is shown counts as missing.
 */
public final class VisibleCatalog {
  private static final int MAX_NAME = 128;

  private final Session session;
  private final Catalog catalog;
  private final TableVisibility visibility;

  VisibleCatalog(Session session) {
    this.session = session;
    catalog = session.unfilteredCatalog();
    visibility = new TableVisibility(catalog, session.rights());
  }

  /**
   * The catalog's name for the library that a caller means.
   *
   * @param typed null for the default library
   * @throws Failure if there is no default, or the caller may not see the library
   */
  public String library(@Nullable String typed) {
    String name = typed == null || typed.isBlank() ? session.defaultLibrary() : catalogName(typed);
    if (name == null) {
      throw Failure.badParams("Give a schema: this system has no default library (DB2I_SCHEMA).");
    }
    require(name);
    return catalog.library(name).name();
  }

  /** Refuses a library that the caller may not see, without asking whether it exists. */
  public void require(String library) {
    if (!sees(library)) {
      throw session.rights().refusal("Library " + library);
    }
  }

  /**
   * As {@link #library}, for an answer in which an empty list would mislead.
   *
   * @throws Failure if there is no such library
   */
  public Library existingLibrary(@Nullable String typed) {
    return existing(library(typed));
  }

  /** As {@link #existingLibrary}, for a name that {@link #library} gave. */
  Library existing(String library) {
    return findLibrary(library).orElseThrow(() -> Failure.notFound(noSuchLibrary(library)));
  }

  /** Says that a library is missing, if it is, and what the caller may have meant. */
  public Optional<String> missingLibrary(String library) {
    return findLibrary(library).isPresent()
        ? Optional.empty()
        : Optional.of(noSuchLibrary(library));
  }

  private Optional<Library> findLibrary(String name) {
    require(name);
    return catalog
        .libraryWithTables(name)
        .or(
            () ->
                new Listings(catalog.fresh())
                    .libraries().stream().filter(library -> library.isNamed(name)).findFirst());
  }

  private String noSuchLibrary(String name) {
    return NearNames.advising(
        "Library " + name + " was not found.", name, session.lists().libraryNames());
  }

  /** Whether a library that the catalog or a definition names may be shown to the caller. */
  public boolean sees(String library) {
    return session.rights().allows(library, catalog);
  }

  /**
   * Whether the caller may see a table, view or file. It sends no statement, unless a role of the
   * caller has a {@code deny} and what the table is built on is not in the cache.
   */
  public boolean sees(Table table) {
    return visibility.sees(table);
  }

  /** The same for an exact name. Under {@code tables} or {@code deny}, the table is looked up. */
  public boolean sees(TableName table) {
    return visibility.sees(table);
  }

  /** Those of many tables that the caller may see, in a few statements at most. */
  public List<Table> visible(List<Table> tables) {
    return visibility.keep(tables, table -> table);
  }

  /** The same decisions, for the names that definitions hold. */
  public Sight sight() {
    return visibility;
  }

  /** The table, which is refused if the caller may not see it. */
  public Table required(Table table) {
    if (!sees(table)) {
      require(table.library().name());
      throw notGranted("Table " + table.qualifiedName());
    }
    return table;
  }

  static Failure notGranted(String subject) {
    return Failure.refusal(Failure.Kind.ALLOWLIST_DENIED, "", List.of(Rights.notGranted(subject)));
  }

  /**
   * As {@link #sees(String)}, for a program. It is LIBRARY/PROGRAM unless the library list finds
   * it.
   */
  public boolean seesProgram(String program) {
    int slash = program.indexOf('/');
    return slash < 0 || sees(program.substring(0, slash));
  }

  public VisibleAnnotations annotations() {
    return new VisibleAnnotations(session.business(), visibility);
  }

  /** By its exact name. Empty too if it is hidden from the caller. */
  public Optional<Table> exactTable(String library, String name) {
    return sees(library) || Table.isDummy(library, name)
        ? catalog.table(library, name).filter(this::sees)
        : Optional.empty();
  }

  /**
   * @throws Failure if there is no such table
   */
  public Table table(String library, String typed) {
    return findTable(library, typed)
        .orElseThrow(() -> Failure.notFound(noSuchTable(library, typed)));
  }

  /** By long or system name. A name that was created in mixed case is found without its quotes. */
  public Optional<Table> findTable(String library, String typed) {
    require(library);
    String name = catalogName(typed);
    return catalog
        .table(library, name)
        .or(
            () ->
                catalog.tableNames(library).stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .flatMap(spelling -> catalog.table(library, spelling)))
        .or(() -> catalog.fresh().table(library, name))
        .filter(this::sees);
  }

  /** Gives a warning with near names, and no failure, if the table is missing. */
  public Optional<Table> findTable(String library, String typed, Consumer<String> warnings) {
    Optional<Table> found = findTable(library, typed);
    if (found.isEmpty()) {
      warnings.accept(noSuchTable(library, typed));
    }
    return found;
  }

  /** Says that a table is missing, and what the caller may have meant. */
  public String noSuchTable(String library, String typed) {
    require(library);
    String name = catalogName(typed);
    String advice =
        name.matches(".+[./].+")
            ? "Give the library as schema, and the table's name alone."
            : NearNames.suggestion(visibility.suggestions(library, name));
    return missingLibrary(library)
        .orElse("Table %s.%s was not found. %s".formatted(library, name, advice).strip());
  }

  /** The table itself, or what an alias stands for, if the caller may see that. */
  public Table target(Table table) {
    Table.AliasTarget target = table.aliasTarget();
    if (target == null) {
      return table;
    }
    String subject = "The target of alias " + table.qualifiedName();
    if (target.remoteDatabase() != null) {
      throw Failure.notFound(subject + " is in another database.");
    }
    if (!sees(target.library())) {
      throw session.rights().refusal(subject);
    }
    Table found =
        catalog
            .table(target.library(), target.name())
            .orElseThrow(() -> Failure.notFound(subject + " does not exist."));
    if (!sees(found)) {
      throw notGranted(subject);
    }
    return found;
  }

  public List<Column> columns(Table table) {
    return catalog.columns(required(table));
  }

  /** The files under a logical file that the caller may see. */
  public List<Table> physicalFiles(Table table) {
    return visible(new PhysicalFiles(session).under(required(table)));
  }

  /** The sets of columns that no two rows share. */
  public List<List<String>> uniqueKeys(Table table) {
    return table.kind().isTableOrPhysicalFile()
        ? new Keys(catalog, required(table)).unique()
        : List.of();
  }

  public FileLayout layout(Table table) {
    return new FileLayout(catalog, required(table));
  }

  /** Masks and row rules are not applied to these figures, so a tool must ask about both first. */
  public Statistics statistics(Table table) {
    return new Statistics(catalog, required(table));
  }

  /**
   * Zero where Db2 keeps no count. Row rules are not applied to these counts, so a tool must leave
   * out the ruled tables.
   */
  public Map<Table, Long> rowCounts(List<Table> tables) {
    List<Table> seen = visible(tables);
    Map<Table, Long> counts = new HashMap<>(Statistics.rowCounts(catalog, seen));
    seen.forEach(table -> counts.putIfAbsent(table, 0L));
    return counts;
  }

  /** The names that Db2's own parser finds in a statement. None of them is looked up. */
  public List<ParsedName> namesIn(String statement) {
    return ParsedName.in(statement, catalog);
  }

  public static String catalogName(String typed) {
    String name = typed.strip();
    name = name.matches("\".+\"") ? Names.unquote(name) : Names.fold(name);
    if (name.length() > MAX_NAME) {
      throw Failure.badParams("A name has at most " + MAX_NAME + " characters.");
    }
    return name;
  }
}
