package io.db2imcp.business;

import io.db2imcp.catalog.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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
    List<Dimension> dimensions,
    List<Metric> metrics) {
  public static final Business NONE = new Business(List.of(), List.of());

  /** Definitions that hold only annotations and masks. */
  public Business(List<Annotation> annotations, List<Mask> masks) {
    this(annotations, masks, List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
  }

  public static Business join(List<Business> parts) {
    return new Business(
        all(parts, Business::annotations),
        all(parts, Business::masks),
        all(parts, Business::instructions),
        all(parts, Business::tools),
        all(parts, Business::toolsets),
        all(parts, Business::sources),
        all(parts, Business::dimensions),
        all(parts, Business::metrics));
  }

  private static <T> List<T> all(List<Business> parts, Function<Business, List<T>> part) {
    return parts.stream().map(part).flatMap(List::stream).toList();
  }

  public Optional<Annotation> annotation(Table table) {
    return annotations.stream().filter(candidate -> candidate.table().names(table)).findFirst();
  }
}
