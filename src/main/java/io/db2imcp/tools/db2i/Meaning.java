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
    List<Relation> relations) {

  /** A condition that most queries on the table need. */
  public record Filter(String sql, List<String> columns, @OmitIfNull @Nullable String reason) {}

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
    return new Meaning(
        annotation.table().toString(),
        filters.isEmpty() ? null : filters,
        annotation.entity(),
        annotation.description(),
        annotation.columns(),
        formats.isEmpty() ? null : formats,
        annotation.codes().isEmpty() ? null : annotation.codes(),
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
