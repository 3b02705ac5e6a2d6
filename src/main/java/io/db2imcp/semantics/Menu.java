package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.failure.Failure;
import io.db2imcp.semantics.model.CodeList;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.MetricTraits;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.ModelTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one caller can ask. A definition that does not fit leaves the others usable. */
public final class Menu {
  private static final int MAX_LABELS = 40;

  /** Each code file's list takes a statement. */
  private static final int MAX_CODE_LISTS = 3;

  private static final int MAX_NAMED = 40;

  private final Model model;
  private final Set<String> problems = new LinkedHashSet<>();
  private final Map<ModelTable, List<String>> reached = new HashMap<>();
  private @Nullable List<Field> fields;

  /**
   * The places in {@link #fields} of the dimensions of each table, by its name without a library.
   */
  private final Map<String, List<Integer>> byTable = new HashMap<>();

  Menu(Model model) {
    this.model = model;
  }

  /** Each usable metric, with the names of the dimensions that it can be split by. */
  public Map<Metric, List<String>> metrics() {
    Map<Metric, List<String>> usable = new LinkedHashMap<>();
    for (Metric metric : model.metrics()) {
      attempt("The metric " + metric.name(), () -> dimensionsOf(metric))
          .ifPresent(names -> usable.put(metric, names));
    }
    return usable;
  }

  /** Each usable dimension, with its labels if they are few. */
  public List<DimensionFacts> dimensions() {
    List<DimensionFacts> facts = new ArrayList<>();
    int lists = 0;
    for (Field field : fields()) {
      boolean read = field.labels().codeFile() != null && lists++ < MAX_CODE_LISTS;
      facts.add(
          !read
              ? DimensionFacts.of(field)
              : DimensionFacts.of(
                  field,
                  attempt(
                          "The lookup of " + field.name(),
                          () -> new CodeList(model, field.labels()).first(MAX_LABELS + 1))
                      .filter(labels -> labels.size() <= MAX_LABELS)
                      .orElse(List.of())));
    }
    return facts;
  }

  /** Why any definition was left out of what has been asked for so far. */
  public List<String> problems() {
    return List.copyOf(problems);
  }

  /** Whether the metric's figures may be added across every dimension. */
  public boolean addsUp(Metric metric) {
    return traits().addsUp(metric) && onlyBy(metric).isEmpty();
  }

  public List<String> onlyBy(Metric metric) {
    return traits().onlyBy(metric);
  }

  private MetricTraits traits() {
    return new MetricTraits(model.definitions());
  }

  /** What a caller could ask instead of a split that cannot be made. */
  String choices(Metric metric, Dimension dimension) {
    Map<Metric, List<String>> all = metrics();
    List<String> own = all.getOrDefault(metric, List.of());
    List<String> others =
        all.entrySet().stream()
            .filter(other -> other.getValue().contains(dimension.name()))
            .map(other -> other.getKey().name())
            .toList();
    return "The dimensions of %s are: %s.%s"
        .formatted(
            metric.name(),
            own.isEmpty() ? "none" : listed(own),
            others.isEmpty()
                ? ""
                : " The metrics that take %s are: %s.".formatted(dimension.name(), listed(others)));
  }

  private static String listed(List<String> names) {
    return String.join(", ", names.subList(0, Math.min(names.size(), MAX_NAMED)))
        + (names.size() > MAX_NAMED ? " and more" : "");
  }

  private List<String> dimensionsOf(Metric metric) {
    List<List<String>> ofEach =
        model.definitions().aggregatesOf(metric).stream()
            .map(aggregate -> reached.computeIfAbsent(model.table(aggregate), this::dimensionsOf))
            .toList();
    return ofEach.get(0).stream()
        .filter(name -> ofEach.stream().allMatch(names -> names.contains(name)))
        .toList();
  }

  private List<String> dimensionsOf(ModelTable table) {
    List<Field> all = fields();
    return model.namesInReach(table).stream()
        .flatMap(name -> byTable.getOrDefault(name, List.of()).stream())
        .distinct()
        .sorted()
        .map(all::get)
        .filter(
            field ->
                attempt(
                        "The dimension " + field.name(),
                        () -> model.reach(table, field.dimension()))
                    .filter(ways -> ways.size() == 1 && !ways.get(0).isMasked(model))
                    .isPresent())
        .map(Field::name)
        .toList();
  }

  /** Each dimension in the first of its tables where it is of use. */
  private List<Field> fields() {
    if (fields == null) {
      fields =
          model.dimensions().stream()
              .flatMap(
                  dimension ->
                      model.sources(dimension).stream()
                          .flatMap(
                              source ->
                                  attempt(
                                      "The dimension " + dimension.name(),
                                      () -> model.field(dimension, source))
                                      .stream())
                          .filter(field -> !field.isMasked(model))
                          .limit(1))
              .toList();
      for (int i = 0; i < fields.size(); i++) {
        for (Dimension.Source source : fields.get(i).dimension().sources()) {
          byTable.computeIfAbsent(source.table().name(), first -> new ArrayList<>()).add(i);
        }
      }
    }
    return fields;
  }

  /** A refusal for want of rights is no fault, and its text may name what is hidden. */
  private <T> Optional<T> attempt(String subject, Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Failure failure) {
      if (!Model.isAboutADefinition(failure)) {
        throw failure;
      }
      if (failure.kind() == Failure.Kind.NOT_FOUND) {
        problems.add(failure.getMessage());
      } else if (failure.kind() != Failure.Kind.MASKING
          && failure.kind() != Failure.Kind.ALLOWLIST_DENIED) {
        problems.add(subject + " is unusable: " + failure.getMessage());
      }
      return Optional.empty();
    }
  }
}
