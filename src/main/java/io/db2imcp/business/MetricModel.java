package io.db2imcp.business;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The definitions that only metrics use.
 *
 * @param viewAnnotations the annotations of the views
 * @param calendars one for each file that has one. They all agree
 */
public record MetricModel(
    List<Dimension> dimensions,
    List<Metric> metrics,
    List<YamlView> views,
    List<Annotation> viewAnnotations,
    List<Calendar> calendars) {
  public static final MetricModel NONE = join(List.of());

  /**
   * The business's year.
   *
   * @param fiscalYearStarts the month, from 1
   */
  public record Calendar(int fiscalYearStarts, Origin origin) {}

  static MetricModel join(List<MetricModel> parts) {
    return new MetricModel(
        all(parts, MetricModel::dimensions),
        all(parts, MetricModel::metrics),
        all(parts, MetricModel::views),
        all(parts, MetricModel::viewAnnotations),
        all(parts, MetricModel::calendars));
  }

  static <P, T> List<T> all(List<P> parts, Function<P, List<T>> part) {
    return parts.stream().map(part).flatMap(List::stream).toList();
  }

  public Optional<Metric> metric(String name) {
    return metrics.stream().filter(metric -> metric.name().equals(name)).findFirst();
  }

  public Optional<YamlView> view(String name) {
    return views.stream().filter(view -> view.name().equals(name)).findFirst();
  }

  /** The views that a view reads. */
  public List<YamlView> viewsUnder(YamlView view) {
    return view.unqualifiedTables().stream().flatMap(name -> view(name).stream()).toList();
  }

  /** The metrics over tables that a formula comes down to, each once; or else the metric itself. */
  public List<Metric> aggregatesOf(Metric metric) {
    return metric.table() != null
        ? List.of(metric)
        : metric.operands().stream()
            .flatMap(name -> aggregatesOf(metric(name).orElseThrow()).stream())
            .distinct()
            .toList();
  }

  /** The tables and views of all the metrics and dimensions. */
  public List<TableName> tables() {
    return Stream.concat(
            metrics.stream().flatMap(metric -> Stream.ofNullable(metric.table())),
            dimensions.stream()
                .flatMap(dimension -> dimension.sources().stream())
                .map(Dimension.Source::table))
        .distinct()
        .toList();
  }
}
