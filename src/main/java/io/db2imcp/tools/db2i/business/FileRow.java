package io.db2imcp.tools.db2i.business;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Metric;
import io.db2imcp.catalog.LibraryContents;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.index.Keys;
import io.db2imcp.search.FoundFile;
import io.db2imcp.tools.db2i.Meaning;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file that {@code find_data} has found, as callers get it. */
record FileRow(
    String schemaName,
    String tableName,
    String tableType,
    @Nullable String tableText,
    @Doc("True for a logical file that shows only some rows of its physical file.") @OmitIfNull
        @Nullable Boolean omitsRows,
    @OmitIfNull @Nullable String businessDescription,
    @Doc("Conditions that most queries on this table need.") @OmitIfNull
        @Nullable List<Meaning.Filter> filters,
    @Doc("A guide to its size, over all members. It can be hours old: count with SQL.") @OmitIfNull
        @Nullable Long rowCount,
    @Doc(
            "The primary key, or a DDS file's own key, which need not be unique, or else the key of a UNIQUE logical file.")
        List<String> key,
    @Doc("The best matches only. describe_table lists all, with their codes and formats.")
        List<MatchingColumn> matchingColumns,
    @Doc("The best matches. Query the physical file, and Db2 uses their keys.")
        List<LogicalFile> logicalFiles,
    List<Meaning.Relation> joins,
    @Doc("For query_metrics.") List<String> metrics,
    @Doc("For each of these four lists that is incomplete: how many more entries it has.")
        @OmitIfNull
        @Nullable Map<String, Integer> notShown) {
  private static final int MOST_COLUMNS = 8;
  private static final int MOST_LOGICAL_FILES = 5;
  private static final int MOST_JOINS_OR_METRICS = 15;

  record MatchingColumn(
      String columnName,
      String dataType,
      @Nullable String columnText,
      @OmitIfNull @Nullable String businessDescription) {
    static MatchingColumn of(LibraryContents.Field column, @Nullable Annotation annotation) {
      Map<String, String> described = annotation == null ? Map.of() : annotation.columns();
      return new MatchingColumn(
          column.name(),
          column.dataType(),
          column.text() == null ? column.heading() : column.text(),
          described.getOrDefault(column.name(), described.get(column.systemName())));
    }
  }

  record LogicalFile(
      String table,
      @Nullable String text,
      List<String> key,
      @Doc("Whether it leaves out some rows.") boolean selectOmit) {
    static LogicalFile of(FoundFile.LogicalFile file) {
      return new LogicalFile(
          file.table().qualifiedName(),
          file.table().text(),
          file.key(),
          file.table().selectsOrOmits());
    }
  }

  static FileRow of(FoundFile file, boolean withForeignKeys) {
    Table table = file.table();
    Optional<Meaning> meaning = Optional.ofNullable(file.annotation()).map(Meaning::of);
    List<Meaning.Relation> joins =
        new ArrayList<>(meaning.map(Meaning::relations).orElse(List.of()));
    for (Keys.Foreign key : withForeignKeys ? file.foreignKeys() : List.<Keys.Foreign>of()) {
      String parent = key.library().name() + "." + key.parent();
      if (joins.stream()
          .noneMatch(join -> join.table().equals(parent) && join.join().equals(key.columns()))) {
        joins.add(new Meaning.Relation(parent, key.columns(), "many-to-one", null));
      }
    }
    Map<String, Integer> notShown = new LinkedHashMap<>();
    notShown.put("matching_columns", file.columns().size() - MOST_COLUMNS);
    notShown.put("logical_files", file.logicalFiles().size() - MOST_LOGICAL_FILES);
    notShown.put("joins", joins.size() - MOST_JOINS_OR_METRICS);
    notShown.put("metrics", file.metrics().size() - MOST_JOINS_OR_METRICS);
    notShown.values().removeIf(more -> more <= 0);
    return new FileRow(
        table.library().name(),
        table.name(),
        table.kind().code(),
        table.text(),
        table.selectsOrOmits() ? true : null,
        meaning.map(Meaning::description).orElse(null),
        meaning.map(Meaning::filters).orElse(null),
        file.rows(),
        file.key(),
        file.columns().stream()
            .limit(MOST_COLUMNS)
            .map(column -> MatchingColumn.of(column, file.annotation()))
            .toList(),
        file.logicalFiles().stream().limit(MOST_LOGICAL_FILES).map(LogicalFile::of).toList(),
        joins.stream().limit(MOST_JOINS_OR_METRICS).toList(),
        file.metrics().stream().limit(MOST_JOINS_OR_METRICS).map(Metric::name).toList(),
        notShown.isEmpty() ? null : notShown);
  }
}
