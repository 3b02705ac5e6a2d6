package io.db2imcp.tools.db2i;

import io.db2imcp.business.Chart;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How rows are best drawn, as a call asks for it and as its result repeats it. */
public record ChartHint(
    String type,
    @Doc("The column of labels or dates.") @OmitIfNull @Nullable String x,
    @Doc("The columns of numbers.") @OmitIfNull @Nullable List<String> y,
    @Doc("A column whose values each get a colour.") @OmitIfNull @Nullable String series,
    @Doc("A column of goals to compare with.") @OmitIfNull @Nullable String target,
    @OmitIfNull @Nullable Boolean stacked,
    @OmitIfNull @Nullable Boolean horizontal,
    @Bounds(max = Chart.MAX_TITLE) @OmitIfNull @Nullable String title) {

  public static final String DOC =
      "Opens the result as this chart, where the client can show one. Name columns of the result;"
          + " what is left out is chosen from them.";

  public static ChartHint of(Chart chart) {
    return new ChartHint(
        chart.type(),
        chart.x(),
        chart.y().isEmpty() ? null : chart.y(),
        chart.series(),
        chart.target(),
        chart.stacked(),
        chart.horizontal(),
        chart.title());
  }

  /** Why this cannot be drawn from a result with these columns; empty if it can. */
  Optional<String> problem(List<String> columns) {
    List<String> unknown =
        Stream.concat(Stream.of(x, series, target), y == null ? Stream.of() : y.stream())
            .filter(Objects::nonNull)
            .filter(name -> find(name, columns).isEmpty())
            .distinct()
            .toList();
    return unknown.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "No chart is drawn: the result has no column %s. Its columns are: %s."
                .formatted(String.join(" or ", unknown), String.join(", ", columns)));
  }

  /** With each name as the result spells it. There must be no {@link #problem}. */
  ChartHint speltAs(List<String> columns) {
    UnaryOperator<String> spelt = name -> find(name, columns).orElseThrow();
    return new ChartHint(
        type,
        x == null ? null : spelt.apply(x),
        y == null ? null : y.stream().map(spelt).toList(),
        series == null ? null : spelt.apply(series),
        target == null ? null : spelt.apply(target),
        stacked,
        horizontal,
        title);
  }

  /** The exact spelling wins, since delimited names can differ in case alone. */
  private static Optional<String> find(String name, List<String> columns) {
    return columns.contains(name)
        ? Optional.of(name)
        : columns.stream().filter(name::equalsIgnoreCase).findFirst();
  }
}
