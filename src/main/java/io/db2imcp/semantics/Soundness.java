package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.semantics.model.MetricTraits;
import io.db2imcp.semantics.model.Refusals;
import java.util.List;

/** Refuses a figure that would add what must not be added, given how a question is split. */
record Soundness(MetricTraits traits, List<Split> splits, List<Condition> conditions) {
  void require(Figure figure) {
    Metric metric = figure.metric();
    for (String dimension : traits.onlyBy(metric)) {
      if (!isFixed(dimension)
          && splits.stream()
              .noneMatch(split -> split.dimension().name().equals(dimension) && split.isFinest())) {
        throw Refusals.bad(
            "%s is never added across %2$s. Put %2$s in by, or give it one value in where.",
            metric.name(), dimension);
      }
    }
    if (figure.kind() == Figure.Kind.RUNNING) {
      requireRunning(metric);
    }
  }

  /** A formula's running figure is right if each of its aggregates adds up, even for a ratio. */
  private void requireRunning(Metric metric) {
    List<String> dates =
        splits.stream()
            .filter(Split::isDate)
            .map(split -> split.dimension().name())
            .distinct()
            .toList();
    if (dates.size() != 1) {
      throw Refusals.bad(
          "cumulative needs one date in by to run along, such as a date with :month.");
    }
    for (Metric aggregate : traits.model().aggregatesOf(metric)) {
      if (!traits.addsUp(aggregate) || traits.onlyBy(metric).contains(dates.get(0))) {
        throw Refusals.bad(
            "%s has no running total, because %s does not add up from one period to the next. For the figure up to a date, ask without that date in by, and give the range in where.",
            metric.name(), aggregate == metric ? "it" : aggregate.name());
      }
    }
  }

  /** Whether the rows of the result may be added together. */
  boolean addsUp(Figure figure) {
    // A group that has only prior figures gets no row, so those of the others fall short.
    boolean whole =
        figure.kind() == Figure.Kind.VALUE
            || (figure.kind() == Figure.Kind.PRIOR && splits.stream().allMatch(Split::isDate));
    return whole
        && traits.addsUp(figure.metric())
        && traits.onlyBy(figure.metric()).stream().allMatch(this::isFixed);
  }

  private boolean isFixed(String dimension) {
    return conditions.stream()
        .anyMatch(
            condition ->
                condition.dimension().name().equals(dimension) && condition.fixesOneValue());
  }
}
