package io.db2imcp.business;

import io.db2imcp.catalog.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that the YAML files define, in the order written.
 *
 * @param tools of both formats
 * @param toolsets IBM's, which have texts of their own; in business YAML a toolset is only a name
 */
public record Business(
    List<Annotation> annotations,
    List<Mask> masks,
    List<FileInstructions> instructions,
    List<BusinessTool> tools,
    List<Toolset> toolsets,
    List<IbmSource> sources,
    MetricModel model) {
  public static final Business NONE = new Business(List.of(), List.of());

  /** Definitions that hold only annotations and masks. */
  public Business(List<Annotation> annotations, List<Mask> masks) {
    this(annotations, masks, List.of(), List.of(), List.of(), List.of(), MetricModel.NONE);
  }

  public static Business join(List<Business> parts) {
    return new Business(
        MetricModel.all(parts, Business::annotations),
        MetricModel.all(parts, Business::masks),
        MetricModel.all(parts, Business::instructions),
        MetricModel.all(parts, Business::tools),
        MetricModel.all(parts, Business::toolsets),
        MetricModel.all(parts, Business::sources),
        MetricModel.join(parts.stream().map(Business::model).toList()));
  }

  public Optional<Annotation> annotation(Table table) {
    return annotations.stream().filter(candidate -> candidate.table().names(table)).findFirst();
  }

  /** Every column name that a metric or a dimension could need, whatever its table. */
  public Set<String> columnNames() {
    Set<String> names = new HashSet<>();
    for (Annotation about : annotationsWithViews()) {
      about.filters().forEach(filter -> names.addAll(filter.columns()));
      names.addAll(about.decimals().keySet());
      about
          .lookups()
          .values()
          .forEach(lookup -> names.addAll(List.of(lookup.key(), lookup.label())));
      about
          .relations()
          .forEach(
              relation ->
                  relation.join().forEach((ours, theirs) -> names.addAll(List.of(ours, theirs))));
    }
    for (Metric metric : model.metrics()) {
      metric.sql().columns().forEach(use -> names.add(use.name()));
      names.addAll(metric.via().values());
    }
    for (Dimension dimension : model.dimensions()) {
      names.addAll(dimension.via().values());
      for (Dimension.Source source : dimension.sources()) {
        Optional.ofNullable(source.column()).ifPresent(names::add);
        Optional.ofNullable(source.sql())
            .ifPresent(sql -> sql.columns().forEach(use -> names.add(use.name())));
      }
    }
    return names;
  }

  public List<Annotation> annotationsWithViews() {
    return Stream.concat(annotations.stream(), model.viewAnnotations().stream()).toList();
  }
}
