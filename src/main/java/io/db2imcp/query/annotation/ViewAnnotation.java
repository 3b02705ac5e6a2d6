package io.db2imcp.query.annotation;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.DateFormat;
import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.query.annotation.ViewBranch.Kind;
import io.db2imcp.query.arithmetic.NamedValue;
import io.db2imcp.query.arithmetic.Scale;
import io.db2imcp.query.arithmetic.ScaleRules;
import io.db2imcp.query.arithmetic.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gathers what the columns of one SQL view inherit from the tables under it. */
final class ViewAnnotation {
  private final Function<Table, Inherited> bases;
  private final List<Column> columns;
  private final List<NamedValue<Scale>> scales;
  private final Map<String, String> texts = new LinkedHashMap<>();
  private final Map<String, DateFormat> formats = new LinkedHashMap<>();
  private final Map<String, Map<String, String>> codes = new LinkedHashMap<>();
  private final Map<String, Integer> decimals = new LinkedHashMap<>();
  private final Map<String, Annotation.Lookup> lookups = new LinkedHashMap<>();
  private final Map<Column, Inherited.Doubt> doubts = new LinkedHashMap<>();

  /**
   * @param query the view's
   * @param columns the view's
   */
  ViewAnnotation(Function<Table, Inherited> bases, Statement query, List<Column> columns) {
    this.bases = bases;
    this.columns = columns;
    scales =
        ScaleRules.results(
            query, (table, column) -> implied(new TableColumn(table.table(), column)));
  }

  /**
   * @param at the column's position, from 0
   * @param origins how each operand of the view's UNION makes the column
   */
  void add(int at, List<ViewBranch.Origin> origins) {
    Column column = columns.get(at);
    List<ViewBranch.Origin> filled =
        origins.stream().filter(origin -> origin.kind() != Kind.EMPTY).toList();
    String name = column.name();
    agreed(filled, (about, source) -> Optional.of(about.decimals(source)).filter(n -> n > 0))
        .ifPresent(count -> decimals.put(name, count));
    if (filled.stream().noneMatch(origin -> origin.kind() == Kind.TOTAL)) {
      agreed(filled, (about, source) -> Optional.ofNullable(about.format(source)))
          .ifPresent(format -> formats.put(name, format));
      agreed(filled, (about, source) -> Optional.of(about.labels(source)).filter(l -> !l.isEmpty()))
          .ifPresent(labels -> codes.put(name, labels));
      agreed(filled, (about, source) -> Optional.ofNullable(about.lookup(source)))
          .ifPresent(lookup -> lookups.put(name, lookup));
    }
    if (filled.stream().allMatch(origin -> origin.kind() == Kind.PASSED)) {
      agreed(filled, (about, source) -> Optional.ofNullable(about.describe(source)))
          .ifPresent(text -> texts.put(name, text));
    }
    if (!decimals.containsKey(name) && !formats.containsKey(name)) {
      Stream.concat(
              decimalsLeft(at, filled).map(left -> new Inherited.Doubt(left, null)),
              filled.stream()
                  .flatMap(
                      origin ->
                          origin.sources().stream()
                              .flatMap(from -> storedDate(column, origin, from))))
          .findFirst()
          .ifPresent(doubt -> doubts.put(column, doubt));
    }
  }

  /** What the annotations say of a column, if they say the same for every operand. */
  private <T> Optional<T> agreed(
      List<ViewBranch.Origin> origins, BiFunction<Annotation, Column, Optional<T>> fact) {
    List<Optional<T>> said =
        origins.stream()
            .map(
                origin ->
                    origin.sources().stream()
                        .filter(source -> origin.kind() != Kind.COMPUTED)
                        .findFirst()
                        .flatMap(
                            source ->
                                about(source).flatMap(about -> fact.apply(about, source.column()))))
            .distinct()
            .toList();
    return said.size() == 1 ? said.get(0) : Optional.empty();
  }

  private Stream<Integer> decimalsLeft(int at, List<ViewBranch.Origin> origins) {
    if (Storage.of(columns.get(at)) != Storage.NUMBER) {
      return Stream.of();
    }
    // If a star was not expanded as Db2 expands it, positions differ, so no factor is trusted.
    return scales.size() == columns.size()
        ? scales.get(at).value().unscaled().stream().map(Scale.Term::decimals)
        : origins.stream()
            .flatMap(origin -> origin.sources().stream())
            .map(this::implied)
            .filter(implied -> implied != 0);
  }

  private int implied(TableColumn source) {
    int doubted = bases.apply(source.table()).doubtedDecimals(source.column());
    return doubted != 0
        ? doubted
        : about(source).map(about -> about.decimals(source.column())).orElse(0);
  }

  private Stream<Inherited.Doubt> storedDate(
      Column column, ViewBranch.Origin origin, TableColumn source) {
    Inherited.Doubt below = bases.apply(source.table()).doubts().get(source.column());
    DateFormat format =
        below != null
            ? below.format()
            : about(source).map(about -> about.format(source.column())).orElse(null);
    // Whoever computes with a date mostly decodes it, and that changes its type.
    boolean asStored =
        origin.kind() == Kind.COMPUTED
            ? TableAnnotations.isStoredAlike(column, source.column())
            : origin.kind() != Kind.TOTAL;
    return format != null && asStored ? Stream.of(new Inherited.Doubt(0, format)) : Stream.of();
  }

  private Optional<Annotation> about(TableColumn source) {
    return bases.apply(source.table()).annotation();
  }

  Map<Column, Inherited.Doubt> doubts() {
    return doubts;
  }

  Annotation of(Table view, List<Annotation.Filter> filters, Origin origin) {
    return new Annotation(
        TableName.of(view),
        null,
        null,
        texts,
        formats,
        codes,
        decimals,
        lookups,
        List.of(),
        filters,
        origin);
  }
}
