package io.db2imcp.tools.db2i;

import io.db2imcp.business.Annotation;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An annotation, as callers get it. */
public record Meaning(
    String table,
    @OmitIfNull @Nullable List<Filter> filters,
    @OmitIfNull @Nullable String entity,
    @OmitIfNull @Nullable String description,
    Map<String, String> columns,
    @Doc("By column: how it stores a date, and the expression that decodes it.") @OmitIfNull
        @Nullable Map<String, StoredDate> formats,
    @Doc("By column: the label of each code.") @OmitIfNull
        @Nullable Map<String, Map<String, String>> codes,
    @Doc("By column: its implied decimals. The stored 1250 with 2 of them means 12.50.") @OmitIfNull
        @Nullable Map<String, Integer> decimals,
    @Doc("By column: the code file that holds its labels.") @OmitIfNull
        @Nullable Map<String, Lookup> lookups,
    List<Relation> relations) {

  /** A condition that most queries on the table need. */
  public record Filter(String sql, List<String> columns, @OmitIfNull @Nullable String reason) {}

  /** Where the labels of a column are. */
  public record Lookup(String table, String key, String label, @OmitIfNull @Nullable String where) {
    public static Lookup of(Annotation.Lookup lookup) {
      return new Lookup(
          lookup.table().toString(),
          lookup.key(),
          lookup.label(),
          lookup.where() == null ? null : lookup.where().sql());
    }
  }

  public record Relation(
      String table,
      @Doc("This table's columns to the other table's.") Map<String, String> join,
      @OmitIfNull @Nullable String cardinality,
      @OmitIfNull @Nullable String description) {}

  public static Meaning of(Annotation annotation) {
    List<Filter> filters =
        annotation.filters().stream()
            .map(filter -> new Filter(filter.sql(), filter.columns(), filter.reason()))
            .toList();
    Map<String, StoredDate> formats = new LinkedHashMap<>();
    annotation
        .formats()
        .forEach((column, format) -> formats.put(column, StoredDate.of(format, column)));
    Map<String, Lookup> lookups = new LinkedHashMap<>();
    annotation.lookups().forEach((column, lookup) -> lookups.put(column, Lookup.of(lookup)));
    return new Meaning(
        annotation.table().toString(),
        filters.isEmpty() ? null : filters,
        annotation.entity(),
        annotation.description(),
        annotation.columns(),
        formats.isEmpty() ? null : formats,
        annotation.codes().isEmpty() ? null : annotation.codes(),
        annotation.decimals().isEmpty() ? null : annotation.decimals(),
        lookups.isEmpty() ? null : lookups,
        annotation.relations().stream()
            .map(
                relation ->
                    new Relation(
                        relation.table().toString(),
                        relation.join(),
                        relation.cardinality(),
                        relation.description()))
            .toList());
  }
}
