package io.db2imcp.semantics.model;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Dimension;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.failure.Failure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The labels of a coded column: listed in the YAML, or kept in a code file.
 *
 * @param listed by code
 * @param withheld whether there is a code file, which this caller may not read
 */
public record Labels(Map<String, String> listed, @Nullable Join codeFile, boolean withheld) {
  static final Labels NONE = new Labels(Map.of(), null, false);

  /** A shared dimension has one set of labels, so a column without any takes those of another. */
  static Labels of(Model model, Dimension dimension, ModelTable table, Column column) {
    Labels labels = declared(model, table, column, table, column);
    for (Dimension.Source other : model.sources(dimension)) {
      if (labels.equals(NONE) && !table.is(other.table())) {
        Optional<ModelTable> sibling = model.find(other.table());
        Optional<Column> coded =
            sibling.flatMap(found -> found.findColumn(Objects.requireNonNull(other.column())));
        labels =
            coded.isEmpty()
                ? NONE
                : declared(model, table, column, sibling.orElseThrow(), coded.get());
      }
    }
    return labels;
  }

  static Labels declared(
      Model model, ModelTable table, Column column, ModelTable annotated, Column coded) {
    Annotation.Lookup lookup =
        annotated.annotation().map(about -> about.lookup(coded)).orElse(null);
    if (lookup == null) {
      return new Labels(
          annotated.annotation().map(about -> about.labels(coded)).orElse(Map.of()), null, false);
    }
    Join join = model.toLabels(table, column, lookup).orElse(null);
    return new Labels(Map.of(), join, join == null);
  }

  public boolean exist() {
    return !listed.isEmpty() || codeFile != null;
  }

  /** The listed label of a value. A code without one is shown as it is. */
  String sql(String raw, Column column) {
    if (listed.isEmpty()) {
      return column.fixedWidth() > 1 ? "TRIM(" + raw + ")" : raw;
    }
    return byConstant(listed, column).entrySet().stream()
        .map(
            code ->
                " WHEN "
                    + code.getKey()
                    + " THEN "
                    + Literals.text(Objects.requireNonNull(listed.get(code.getValue())), column))
        .collect(Collectors.joining("", "CASE " + raw, " ELSE " + asText(raw, column) + " END"));
  }

  /** The code file's label for a column of these rows. A code without one is shown as it is. */
  String lookedUp(RowSource rows, Column column) {
    String label = rows.at(List.of(Objects.requireNonNull(codeFile)), this::labelIn);
    return "COALESCE(NULLIF(%s, ''), %s)".formatted(label, asText(rows.read(column), column));
  }

  /** The label, in the rows of the code file. */
  String labelIn(RowSource codes) {
    Join join = Objects.requireNonNull(codeFile);
    Column label = join.to().column(Objects.requireNonNull(join.lookup()).label(), join.subject());
    return asText(Literals.name(label), label);
  }

  public static String asText(String raw, Column column) {
    return (Storage.of(column) == Storage.TEXT ? "TRIM(" : "VARCHAR(") + raw + ")";
  }

  /**
   * The code that each stored constant stands for. A code as it is written wins over a padded one.
   */
  public static Map<String, String> byConstant(Map<String, String> labels, Column column) {
    Map<String, String> codes = new LinkedHashMap<>();
    for (String code : labels.keySet()) {
      codes.put(
          Literals.of(code, column)
              .orElseThrow(
                  () ->
                      Failure.notFound(
                          "%s holds numbers, but \"%s\" is among its codes."
                              .formatted(column.name(), code))),
          code);
    }
    labels
        .keySet()
        .forEach(
            code -> Literals.forms(code, column).forEach(form -> codes.putIfAbsent(form, code)));
    return codes;
  }
}
