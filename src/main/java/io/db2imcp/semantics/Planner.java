package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.semantics.model.CommonTables;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Join;
import io.db2imcp.semantics.model.Literals;
import io.db2imcp.semantics.model.MetricTraits;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.ModelTable;
import io.db2imcp.semantics.model.Refusals;
import io.db2imcp.semantics.model.Uses;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the one statement for a question. Each table's aggregates are worked out over that table's
 * own rows ({@link TablePart}), and only finished figures are put side by side and computed with
 * ({@link FigureStages}), so nothing is counted twice. {@link Selection} then picks the rows.
 */
final class Planner {
  private final Model model;
  private final Supplier<Menu> menu;
  private final MetricTraits traits;
  private final Question question;

  private final List<Figure> shown;

  /** The figure that each entry of having tests, which need not be shown. */
  private final List<Figure> tested;

  /** The aggregates that all those figures come down to, by their table. */
  private final Map<ModelTable, List<Metric>> aggregates;

  private final List<Split> splits;
  private final List<Condition> conditions;
  private final Map<List<Object>, Field> fields = new LinkedHashMap<>();

  Planner(Model model, Supplier<Menu> menu, Question question) {
    this.model = model;
    this.menu = menu;
    this.question = question;
    traits = new MetricTraits(model.definitions());
    shown = question.metrics().stream().map(model::metric).flatMap(this::figuresOf).toList();
    tested = question.having().stream().map(test -> figure(test.subject())).toList();
    List<Metric> needed =
        wanted().stream()
            .flatMap(figure -> model.definitions().aggregatesOf(figure.metric()).stream())
            .distinct()
            .toList();
    Set<String> named =
        Stream.concat(question.by().stream(), question.where().stream().map(Question.Test::subject))
            .map(Split::dimensionOf)
            .collect(Collectors.toSet());
    if (!named.isEmpty()) {
      model.readAhead(needed, named);
    }
    aggregates =
        needed.stream()
            .collect(Collectors.groupingBy(model::table, LinkedHashMap::new, Collectors.toList()));
    splits = question.by().stream().map(this::split).toList();
    conditions =
        question.where().stream()
            .map(test -> Condition.of(split(test.subject()), test, model))
            .toList();
  }

  private Stream<Figure> figuresOf(Metric metric) {
    return Stream.of(Figure.Kind.values())
        .filter(
            kind ->
                switch (kind) {
                  case VALUE -> true;
                  case PRIOR, CHANGE_PCT -> question.compare() != null;
                  case RUNNING -> question.cumulative();
                })
        .map(kind -> new Figure(metric, kind));
  }

  private Figure figure(String written) {
    String name = written.strip().toLowerCase(Locale.ROOT);
    if (model.dimensions().stream()
        .anyMatch(dimension -> dimension.name().equals(Split.dimensionOf(written)))) {
      throw Refusals.bad(
          "%s is a dimension, and having takes metrics. Put this condition in where.", written);
    }
    return Stream.concat(shown.stream(), model.metrics().stream().flatMap(this::figuresOf))
        .filter(figure -> figure.name().equals(name))
        .findFirst()
        .orElseGet(() -> new Figure(model.metric(written), Figure.Kind.VALUE));
  }

  private List<Figure> wanted() {
    return Stream.concat(shown.stream(), tested.stream()).distinct().toList();
  }

  private Split split(String written) {
    return Split.parse(
        written,
        name -> {
          Dimension dimension = model.dimension(name);
          List<Field> found =
              aggregates.keySet().stream().map(table -> field(table, dimension)).toList();
          if (found.stream().map(Field::kind).distinct().count() > 1) {
            throw Refusals.bad(
                "The tables of %s keep it in different forms, so their figures cannot be matched: %s.",
                name,
                found.stream()
                    .map(field -> field.table().name() + " as " + field.kind())
                    .distinct()
                    .collect(Collectors.joining(", ")));
          }
          return found;
        });
  }

  private Field field(ModelTable table, Dimension dimension) {
    return fields.computeIfAbsent(
        List.of(table, dimension.name()),
        first -> {
          List<Field> ways = model.reach(table, dimension);
          if (ways.size() != 1) {
            Metric metric = Objects.requireNonNull(aggregates.get(table)).get(0);
            throw Refusals.bad(
                "%s cannot be split or filtered by %s: %s %s",
                metric.name(),
                dimension.name(),
                model.whyNot(table, dimension),
                menu.get().choices(metric, dimension));
          }
          return ways.get(0);
        });
  }

  Plan plan() {
    Selection selection = new Selection(question, splits, shown);
    selection.columns().stream()
        .filter(column -> Collections.frequency(selection.columns(), column) > 1)
        .forEach(
            column -> {
              throw Refusals.bad("%s is asked for twice.", column);
            });
    Soundness soundness = new Soundness(traits, splits, conditions);
    wanted().forEach(soundness::require);
    Comparison comparison =
        question.compare() == null ? null : Comparison.of(question.compare(), splits, conditions);

    CommonTables common = model.commonTables();
    Uses uses = new Uses();
    List<FigureStages.Part> parts = new ArrayList<>();
    for (TablePart part : tableParts(comparison)) {
      parts.add(
          new FigureStages.Part(
              common.add("part", part.sql(splits, conditions, uses, common)), part.figures()));
      onlyByLookups(part).forEach(field -> uses.add(part.sharedLabel(field, conditions)));
    }
    for (Condition condition : conditions) {
      if (condition instanceof ValueCondition test) {
        test.misspelling(
                aggregates.keySet().stream().map(table -> field(table, test.dimension())).toList())
            .ifPresent(uses::add);
      }
    }
    FigureStages stages = new FigureStages(traits, splits, common);
    if (comparison != null && !splits.stream().allMatch(Split::isDate)) {
      uses.add(stages.lostGroup(parts));
    }
    String figures = stages.table(parts, wanted());
    String sql =
        selection.sql(
            figures, IntStream.range(0, tested.size()).mapToObj(this::having).toList(), common);

    Map<String, Boolean> additive = new LinkedHashMap<>();
    shown.forEach(figure -> additive.put(figure.name(), soundness.addsUp(figure)));
    List<Metric> used =
        Stream.concat(
                wanted().stream().map(Figure::metric),
                aggregates.values().stream().flatMap(List::stream))
            .distinct()
            .toList();
    return new Plan(
        sql,
        used,
        fields.values().stream().map(DimensionFacts::of).distinct().toList(),
        filters(uses),
        uses,
        views(uses),
        additive,
        new Doubts(model, uses).about(aggregates, fields.values(), comparison, conditions));
  }

  private Stream<Field> onlyByLookups(TablePart part) {
    return wanted().stream()
        .map(Figure::metric)
        .filter(
            metric ->
                !Collections.disjoint(model.definitions().aggregatesOf(metric), part.metrics()))
        .flatMap(metric -> traits.onlyBy(metric).stream())
        .map(name -> field(part.table(), model.dimension(name)))
        .filter(field -> field.labels().codeFile() != null);
  }

  /** A balance reads other rows of its table than a sum does, so it has a part of its own. */
  private List<TablePart> tableParts(@Nullable Comparison comparison) {
    List<TablePart> parts = new ArrayList<>();
    aggregates.forEach(
        (table, own) ->
            own.stream()
                .collect(
                    Collectors.groupingBy(
                        metric -> Objects.toString(metric.balance(), ""),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(
                    alike ->
                        parts.add(
                            new TablePart(
                                model, table, alike, dimension -> field(table, dimension), null))));
    return comparison == null
        ? parts
        : Stream.concat(parts.stream(), parts.stream().map(part -> part.before(comparison)))
            .toList();
  }

  private String having(int index) {
    Question.Test test = question.having().get(index);
    Figure figure = tested.get(index);
    Operator operator = Operator.parse(test.op(), test.values().size());
    // Only the least or greatest of some column can be a text or a date.
    boolean mayBeText =
        figure.kind() != Figure.Kind.CHANGE_PCT
            && figure.metric().sql().sql().matches("(?i).*\\b(MIN|MAX|LISTAGG) ?\\(.*");
    List<String> constants =
        test.values().stream()
            .map(
                value ->
                    Literals.number(value.strip())
                        .filter(number -> operator != Operator.CONTAINS)
                        .or(() -> mayBeText ? Optional.of(Literals.text(value)) : Optional.empty())
                        .orElseThrow(
                            () ->
                                Refusals.bad(
                                    "having compares %s with numbers, not with \"%s\".",
                                    figure.name(), value)))
            .toList();
    return operator.sql(Names.quote(figure.name()), constants);
  }

  private Map<ModelTable, List<Metric>> views(Uses uses) {
    return Stream.concat(aggregates.keySet().stream(), uses.joins().stream().map(Join::to))
        .filter(table -> table.view() != null)
        .collect(
            Collectors.toMap(
                table -> table,
                table -> aggregates.getOrDefault(table, List.of()),
                (one, same) -> one,
                LinkedHashMap::new));
  }

  private List<Plan.Filter> filters(Uses uses) {
    return Stream.concat(
            aggregates.keySet().stream(),
            uses.joins().stream().filter(join -> !join.unique()).map(Join::to))
        .distinct()
        .flatMap(table -> table.filters().stream().map(sql -> new Plan.Filter(table.name(), sql)))
        .toList();
  }
}
