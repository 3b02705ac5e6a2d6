package io.db2imcp.search;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.LibraryContents;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.catalog.dependency.FileName;
import io.db2imcp.catalog.index.LibraryKeys;
import io.db2imcp.catalog.index.UniqueKeys;
import io.db2imcp.failure.Failure;
import io.db2imcp.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;

/**
 * Reads one library into a {@link LibraryIndex}, with a part of its columns in memory at a time.
 */
final class LibraryIndexer {
  private static final Logger LOG = Logger.getLogger(LibraryIndexer.class.getName());
  private static final int MOST_FILES = 50_000;
  private static final int MOST_COLUMNS = 1_000_000;
  private static final int FILES_IN_ONE_READ = 1000;
  private static final int COLUMNS_IN_ONE_READ = 40_000;

  private final Catalog catalog;
  private final Library library;
  private final LibraryContents contents;
  private final PhraseIndex.Builder phrases = new PhraseIndex.Builder();
  private final List<IndexedFile> files = new ArrayList<>();
  private final Set<String> gaps = new LinkedHashSet<>();
  private final Map<String, LibraryKeys.Declared> declared = new HashMap<>();
  private final Map<String, List<String>> fileKeys = new HashMap<>();
  private final Set<FileName> uniqueFiles = new HashSet<>();
  private final Map<Table, List<TableName>> bases = new HashMap<>();

  LibraryIndexer(Catalog catalog, String libraryName) {
    this.catalog = catalog;
    library = catalog.library(libraryName);
    contents = new LibraryContents(catalog, library);
  }

  LibraryIndex read() {
    List<Listings.CountedTable> all = contents.tables(MOST_FILES);
    List<Table> tables = all.stream().map(Listings.CountedTable::table).toList();
    if (!tables.isEmpty()) {
      LibraryKeys keys = new LibraryKeys(catalog, library);
      ifReadable("primary and foreign keys", () -> declared.putAll(keys.declared()));
      ifReadable("keys of DDS files", () -> fileKeys.putAll(keys.ofFiles()));
      ifReadable("physical files of logical files", () -> readBases(tables));
      ifReadable("unique keys of logical files", () -> readUniqueFiles(tables));
    }
    addWithColumns(
        all.stream().filter(counted -> !IndexedFile.isIndirect(counted.table())).toList());
    // A logical file repeats the fields of its physical file, which would multiply the work.
    tables.stream().filter(IndexedFile::isIndirect).forEach(table -> add(table, List.of()));
    if (all.size() == MOST_FILES) {
      gaps.add(tooLarge());
    }
    Map<String, IndexedFile> byName = new HashMap<>();
    files.forEach(file -> byName.put(file.table().systemName(), file));
    files.forEach(file -> byName.put(file.table().name(), file));
    return new LibraryIndex(
        library, List.copyOf(files), byName, phrases.build(), List.copyOf(gaps));
  }

  private String tooLarge() {
    return "Library "
        + library.name()
        + " is too large to be searched whole. search_tables and search_columns reach all of it.";
  }

  /** Db2's message may name a file that some callers must not learn of, so only the log has it. */
  private void ifReadable(String part, Runnable read) {
    try {
      read.run();
    } catch (Failure failure) {
      String gap =
          "The %s in %s could not be read, and are left out.".formatted(part, library.name());
      LOG.warning(gap + " " + failure.getMessage());
      gaps.add(gap);
    }
  }

  private void readBases(List<Table> tables) {
    Dependencies dependencies = new Dependencies(catalog, List.of());
    for (List<Table> some :
        ListUtils.partition(
            tables.stream().filter(table -> table.kind() == TableKind.LOGICAL_FILE).toList(),
            FILES_IN_ONE_READ)) {
      dependencies.readAhead(some);
      some.forEach(
          file ->
              bases.put(
                  file,
                  Dependencies.tablesAmong(dependencies.of(file)).map(TableName::of).toList()));
    }
  }

  /** Db2 describes each file that is asked about, so only those that could give a key are. */
  private void readUniqueFiles(List<Table> tables) {
    Set<TableName> keyed =
        tables.stream()
            .filter(table -> !key(table, List.of()).isEmpty())
            .map(TableName::of)
            .collect(Collectors.toSet());
    List<FileName> candidates =
        tables.stream()
            .filter(file -> keyed.contains(TableName.of(file)) && !file.selectsOrOmits())
            .filter(
                file -> {
                  List<TableName> under = bases.getOrDefault(file, List.of());
                  return under.size() == 1 && !keyed.contains(under.get(0));
                })
            .map(FileName::of)
            .toList();
    for (List<FileName> some : ListUtils.partition(candidates, FILES_IN_ONE_READ)) {
      uniqueFiles.addAll(UniqueKeys.uniqueAmong(catalog, some).keySet());
    }
  }

  private void addWithColumns(List<Listings.CountedTable> tables) {
    List<Table> part = new ArrayList<>();
    int inPart = 0;
    int inAll = 0;
    for (Listings.CountedTable counted : tables) {
      inAll += counted.columnCount();
      if (inAll > MOST_COLUMNS) {
        gaps.add(tooLarge());
        add(counted.table(), List.of());
        continue;
      }
      part.add(counted.table());
      inPart += counted.columnCount();
      if (part.size() == FILES_IN_ONE_READ || inPart >= COLUMNS_IN_ONE_READ) {
        addAll(part);
        part.clear();
        inPart = 0;
      }
    }
    addAll(part);
  }

  private void addAll(List<Table> tables) {
    Map<String, List<LibraryContents.Field>> fields =
        tables.isEmpty() ? Map.of() : contents.fields(tables);
    tables.forEach(table -> add(table, fields.getOrDefault(table.name(), List.of())));
  }

  private void add(Table table, List<LibraryContents.Field> columns) {
    int number = files.size();
    Stream.concat(
            Stream.of(
                    Phrase.of(Phrase.Kind.TITLE, table.text()),
                    Phrase.of(Phrase.Kind.NAME, table.name()),
                    Phrase.of(Phrase.Kind.NAME, table.systemName()),
                    Phrase.of(Phrase.Kind.NAME_PIECES, Lexicon.pieces(table.name())),
                    Phrase.of(Phrase.Kind.LIBRARY, library.name()))
                .distinct(),
            columns.stream().map(Phrase::of))
        .forEach(phrase -> phrases.add(number, phrase));
    Table.AliasTarget target = table.aliasTarget();
    files.add(
        new IndexedFile(
            table,
            key(table, columns),
            uniqueFiles.contains(FileName.of(table)),
            target == null || target.remoteDatabase() != null
                ? bases.getOrDefault(table, List.of())
                : List.of(new TableName(target.library(), target.name())),
            declared.getOrDefault(table.name(), LibraryKeys.Declared.NONE).foreign(),
            phrases.attach(Json.MAPPER.writeValueAsString(columns)),
            columns.stream().map(LibraryContents.Field::name).toList().hashCode(),
            IndexedFile.sidelinedBy(table)));
  }

  private List<String> key(Table table, List<LibraryContents.Field> columns) {
    List<String> fields =
        fileKeys.getOrDefault(table.systemName(), List.of()).stream()
            .distinct()
            .map(
                field ->
                    columns.stream()
                        .filter(column -> column.systemName().equals(field))
                        .map(LibraryContents.Field::name)
                        .findFirst()
                        .orElse(field))
            .toList();
    List<String> primary = declared.getOrDefault(table.name(), LibraryKeys.Declared.NONE).primary();
    return primary.isEmpty() ? fields : primary;
  }
}
