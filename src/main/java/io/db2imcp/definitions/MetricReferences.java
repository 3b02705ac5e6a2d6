package io.db2imcp.definitions;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.Origin;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.TableName;
import io.db2imcp.business.YamlView;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.config.source.SettingException;
import java.util.List;
import java.util.stream.Stream;

/** Checks that the names by which definitions refer to each other exist, over all the files. */
record MetricReferences(MetricModel model) {
  /** A formula is written out in full in the statement. */
  private static final int MAX_OPERANDS = 200;

  private static final int MAX_DEPTH = 10;

  static void check(Business business) {
    MetricReferences references = new MetricReferences(business.model());
    business.model().views().forEach(view -> references.checkView(view, List.of()));
    business.annotationsWithViews().forEach(references::checkAnnotation);
    business.model().dimensions().forEach(references::checkDimension);
    business.model().metrics().forEach(references::checkMetric);
  }

  private void checkView(YamlView view, List<String> readers) {
    if (readers.contains(view.name())) {
      throw view.origin()
          .error(
              "The view %s reads itself. If a table of that name is meant, write its library."
                  .formatted(view.name()));
    }
    if (readers.size() > MAX_DEPTH) {
      throw view.origin()
          .error("Views may be built on each other %d deep at most.".formatted(MAX_DEPTH));
    }
    if (readers.isEmpty()) {
      // A statement has one WITH clause, in which the names of all its views meet.
      for (YamlView other : model.views()) {
        for (String name : view.localNames()) {
          if (other.name().equals(name)
              || (other != view
                  && (other.localNames().contains(name)
                      || other.unqualifiedTables().contains(name)))) {
            throw view.origin()
                .error(
                    "The WITH clause of %s defines %s, a name that the view %s has too. Rename one."
                        .formatted(view.name(), name, other.name()));
          }
        }
      }
    }
    model.viewsUnder(view).forEach(under -> checkView(under, plus(readers, view.name())));
  }

  private void checkAnnotation(Annotation about) {
    requireDefined(Stream.of(about.table()), about.origin());
    requireDefined(about.relations().stream().map(Annotation.Relation::table), about.origin());
    requireDefined(about.lookups().values().stream().map(Annotation.Lookup::table), about.origin());
    about.lookups().values().stream()
        .flatMap(lookup -> Stream.ofNullable(lookup.where()))
        .forEach(where -> requireRealTables(where, about));
    // Where no metric runs a filter, it is advice and may be prose.
    if (model.metrics().stream().anyMatch(metric -> about.table().equals(metric.table()))) {
      String subject = "Metrics run the filters of " + about.table() + ", but one of them ";
      for (Annotation.Filter filter : about.filters()) {
        requireRealTables(
            SqlExpression.condition(filter.sql(), cause -> about.origin().error(subject + cause)),
            about);
      }
    }
  }

  /** Such a name would mean the view in some statements and a table in others. */
  private void requireRealTables(SqlExpression condition, Annotation about) {
    for (String name : condition.unqualifiedTables()) {
      if (model.views().stream()
          .anyMatch(view -> view.name().equals(name) || view.localNames().contains(name))) {
        throw about
            .origin()
            .error(
                "A condition of %s names %s, as a view does. Conditions read only tables: write the library."
                    .formatted(about.table(), name));
      }
    }
  }

  private void checkDimension(Dimension dimension) {
    requireDefined(dimension.sources().stream().map(Dimension.Source::table), dimension.origin());
    requireDefined(dimension.via().keySet().stream(), dimension.origin());
  }

  private void checkMetric(Metric metric) {
    requireDefined(
        Stream.concat(Stream.ofNullable(metric.table()), metric.via().keySet().stream()),
        metric.origin());
    List<String> dimensions = model.dimensions().stream().map(Dimension::name).toList();
    Stream.concat(Stream.ofNullable(metric.balance()), metric.onlyBy().stream())
        .filter(name -> !dimensions.contains(name))
        .forEach(
            name -> {
              throw unknown(metric, "dimension", name, dimensions);
            });
    operands(metric, List.of());
  }

  /** How many aggregates a formula has when it is written out. */
  private int operands(Metric metric, List<String> users) {
    if (users.contains(metric.name())) {
      throw metric
          .origin()
          .error(
              "The formula of %s depends on itself: %s."
                  .formatted(metric.name(), String.join(" uses ", plus(users, metric.name()))));
    }
    if (metric.table() != null) {
      return 1;
    }
    int count = 0;
    for (SqlExpression.Part part : SqlExpression.all(metric.sql().parts()).toList()) {
      if (part instanceof SqlExpression.ColumnUse operand) {
        String name = Metric.nameOf(operand);
        count +=
            operands(
                model
                    .metric(name)
                    .orElseThrow(
                        () ->
                            unknown(
                                metric,
                                "metric",
                                name,
                                model.metrics().stream().map(Metric::name).toList())),
                plus(users, metric.name()));
      }
      if (count > MAX_OPERANDS || users.size() > MAX_DEPTH) {
        throw metric
            .origin()
            .error(
                "Written out, a formula may name %d metrics and be %d formulas deep. That of %s is larger."
                    .formatted(MAX_OPERANDS, MAX_DEPTH, metric.name()));
      }
    }
    return count;
  }

  private void requireDefined(Stream<TableName> tables, Origin origin) {
    tables
        .filter(table -> table.isView() && model.view(table.name()).isEmpty())
        .forEach(
            table -> {
              throw origin.error(
                  "\"%s\" must be a table written as LIBRARY.TABLE, or a name under views."
                      .formatted(table));
            });
  }

  private static SettingException unknown(
      Metric metric, String kind, String name, List<String> known) {
    return metric
        .origin()
        .error(
            NearNames.advising(
                "%s names the %s %s, which no file defines.".formatted(metric.name(), kind, name),
                name,
                known));
  }

  private static List<String> plus(List<String> names, String name) {
    return Stream.concat(names.stream(), Stream.of(name)).toList();
  }
}
