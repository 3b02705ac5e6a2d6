package io.db2imcp.semantics;

import io.db2imcp.business.Metric;
import io.db2imcp.semantics.model.CommonTables;
import io.db2imcp.semantics.model.MetricTraits;
import io.db2imcp.semantics.model.Probe;
import io.db2imcp.semantics.model.Quotients;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The steps from the tables' aggregates to the figures of the result. Each is an entry of the WITH
 * clause, and is left out where it has nothing to do.
 */
record FigureStages(MetricTraits traits, List<Split> splits, CommonTables common) {
  private static final String ASKED = "\"was asked\"";

  /** A table part that is in the WITH clause. */
  record Part(String name, List<Figure> figures) {
    boolean isPrior() {
      return figures.get(0).kind() == Figure.Kind.PRIOR;
    }
  }

  /** The name of a table with the splits, and each wanted figure under its name in the result. */
  String table(List<Part> parts, List<Figure> wanted) {
    String table = parts.size() == 1 ? parts.get(0).name() : sideBySide(parts);
    List<Figure> running =
        wanted.stream()
            .filter(figure -> figure.kind() == Figure.Kind.RUNNING)
            .flatMap(figure -> traits.model().aggregatesOf(figure.metric()).stream())
            .distinct()
            .map(metric -> new Figure(metric, Figure.Kind.RUNNING))
            .toList();
    if (!running.isEmpty()) {
      Stream<String> kept =
          parts.stream().flatMap(part -> part.figures().stream()).map(Figure::inner);
      table =
          stage(
              "running",
              table,
              Stream.concat(
                  kept,
                  running.stream()
                      .map(figure -> runningTotal(figure.metric()) + " AS " + figure.inner())));
    }
    if (wanted.stream().anyMatch(figure -> !value(figure).equals(figure.inner()))) {
      table =
          stage(
              "computed",
              table,
              wanted.stream().map(figure -> TablePart.as(value(figure), figure.inner())));
    }
    return wanted.stream().allMatch(figure -> shown(figure).equals(Names.quote(figure.name())))
        ? table
        : stage(
            "shown",
            table,
            wanted.stream().map(figure -> TablePart.as(shown(figure), Names.quote(figure.name()))));
  }

  /**
   * Looks for a group that has only prior figures, such as a customer who was lost. A period with
   * no rows at all is no such group, since it may lie in the future. Ask before {@link #table}.
   */
  Probe lostGroup(List<Part> parts) {
    String groups = "SELECT " + list(Stream.of()) + " FROM ";
    List<String> asked = parts.stream().filter(part -> !part.isPrior()).map(Part::name).toList();
    String inAskedPeriods =
        splits.stream()
            .filter(Split::isDate)
            .map(
                date ->
                    asked.stream()
                        .map(
                            part ->
                                "%1$s IN (SELECT %1$s FROM %2$s)".formatted(date.quoted(), part))
                        .collect(Collectors.joining(" OR ", "(", ")")))
            .collect(Collectors.joining(" AND "));
    String prior =
        parts.stream()
            .filter(Part::isPrior)
            .map(
                part ->
                    groups
                        + part.name()
                        + (inAskedPeriods.isEmpty() ? "" : " WHERE " + inAskedPeriods))
            .collect(Collectors.joining(" UNION "));
    return Probe.forExample(
        "The prior groups",
        common.before(
            prior
                + asked.stream()
                    .map(part -> " EXCEPT " + groups + part)
                    .collect(Collectors.joining())),
        group ->
            "Some groups, such as %s, have only prior figures and so get no row. The largest falls may be among them, and the prior figures do not add up to the prior total. To see them, ask for the earlier period itself."
                .formatted(group));
  }

  private String stage(String name, String from, Stream<String> items) {
    return common.add(name, "SELECT " + list(items) + "\nFROM " + from);
  }

  private String list(Stream<String> items) {
    return Stream.concat(splits.stream().map(Split::quoted), items)
        .collect(Collectors.joining(", "));
  }

  /**
   * Stacks the parts and groups them again, which unlike a join brings null groups together. A
   * group that has only prior figures was not asked for.
   */
  private String sideBySide(List<Part> parts) {
    boolean dropsGroups = !splits.isEmpty() && parts.stream().anyMatch(Part::isPrior);
    List<String> stacked = new ArrayList<>();
    for (Part row : parts) {
      // An empty subquery is a null of just the type that the figure has.
      Stream<String> items =
          parts.stream()
              .flatMap(
                  owner ->
                      owner.figures().stream()
                          .map(
                              figure ->
                                  owner == row
                                      ? figure.inner()
                                      : "(SELECT %1$s FROM %2$s WHERE 1 = 0) AS %1$s"
                                          .formatted(figure.inner(), owner.name())));
      stacked.add(
          "SELECT "
              + list(items)
              + (dropsGroups ? ", " + (row.isPrior() ? 0 : 1) + " AS " + ASKED : "")
              + " FROM "
              + row.name());
    }
    Stream<String> items =
        parts.stream()
            .flatMap(part -> part.figures().stream())
            .map(
                figure ->
                    (traits.counts(figure.metric())
                            ? "COALESCE(MAX(%1$s), 0) AS %1$s"
                            : "MAX(%1$s) AS %1$s")
                        .formatted(figure.inner()));
    return common.add(
        "together",
        "SELECT %s\nFROM (\n%s) AS \"parts\"%s%s"
            .formatted(
                list(items),
                CommonTables.indented(String.join("\nUNION ALL\n", stacked)),
                splits.isEmpty() ? "" : "\nGROUP BY " + list(Stream.of()),
                dropsGroups ? "\nHAVING MAX(" + ASKED + ") = 1" : ""));
  }

  /** Rows with no date sort last, so they are in no period's running total. */
  private String runningTotal(Metric metric) {
    String others =
        splits.stream()
            .filter(split -> !split.isDate())
            .map(Split::quoted)
            .collect(Collectors.joining(", "));
    String dates =
        splits.stream().filter(Split::isDate).map(Split::quoted).collect(Collectors.joining(", "));
    return "SUM(%s) OVER (%sORDER BY %s ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)"
        .formatted(
            new Figure(metric, Figure.Kind.VALUE).inner(),
            others.isEmpty() ? "" : "PARTITION BY " + others + " ",
            dates);
  }

  /** The rows with no date have no period before them, so they have only their own value. */
  private String value(Figure figure) {
    String sql = expanded(figure);
    Optional<Split> date = splits.stream().filter(Split::isDate).findFirst();
    return figure.kind() == Figure.Kind.VALUE || date.isEmpty()
        ? sql
        : "CASE WHEN %s IS NOT NULL THEN %s END".formatted(date.get().quoted(), sql);
  }

  /** A formula's prior or running figure is the formula over those of its metrics. */
  private String expanded(Figure figure) {
    Metric metric = figure.metric();
    if (figure.kind() == Figure.Kind.CHANGE_PCT) {
      String prior = expanded(new Figure(metric, Figure.Kind.PRIOR));
      // ABS makes a rise positive even where the prior figure is negative.
      return Quotients.divide(
              "(%s - %s)".formatted(expanded(new Figure(metric, Figure.Kind.VALUE)), prior),
              "ABS(" + prior + ")")
          + " * 100";
    }
    return metric.table() != null
        ? figure.inner()
        : "("
            + Quotients.sql(
                metric.sql(), name -> expanded(new Figure(traits.operand(name), figure.kind())))
            + ")";
  }

  /** Quotients are rounded last, so that no formula works with rounded figures. */
  private String shown(Figure figure) {
    return figure.kind() == Figure.Kind.CHANGE_PCT || traits.isQuotient(figure.metric())
        ? Quotients.rounded(figure.inner())
        : figure.inner();
  }
}
