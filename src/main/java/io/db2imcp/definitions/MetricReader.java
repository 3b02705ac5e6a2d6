package io.db2imcp.definitions;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.DateFormat;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.TableName;
import io.db2imcp.business.YamlView;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.sql.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Reads the metrics, dimensions, views and calendar of one file. */
final class MetricReader {
  private static final int MONTHS = 12;

  private MetricReader() {}

  static MetricModel model(YamlNode root, List<Annotation> viewAnnotations) {
    return new MetricModel(
        root.entries("dimensions").stream().map(MetricReader::dimension).toList(),
        root.entries("metrics").stream().map(MetricReader::metric).toList(),
        root.entries("views").stream().map(MetricReader::view).toList(),
        viewAnnotations,
        root.find("calendar").stream().map(MetricReader::calendar).toList());
  }

  private static MetricModel.Calendar calendar(YamlNode node) {
    node.only("fiscal_year_starts");
    return new MetricModel.Calendar(
        node.require("fiscal_year_starts").integer(1, MONTHS), node.origin());
  }

  private static YamlView view(YamlNode node) {
    if (!node.key().matches(TableName.PART)) {
      throw node.error(
          "\"%s\" is not a name for a view: write it as a table's name, with no library."
              .formatted(node.key()));
    }
    return YamlView.parse(Names.fold(node.key()), node.text(), node.origin());
  }

  private static Metric metric(YamlNode node) {
    node.only("table", "sql", "formula", "balance", "only_by", "via", "description");
    boolean isFormula = node.has("formula");
    if (isFormula) {
      refuseBeside("formula", node, "table", "sql", "balance", "via");
    }
    return new Metric(
        YamlNames.identifier(node.key(), "The name", node),
        isFormula ? null : YamlNames.tableOrView(node.require("table")),
        isFormula
            ? formula(node)
            : SqlExpression.aggregate(node.require("sql").text(), error(node, "sql")),
        node.has("balance") ? dimensionName(node.require("balance")) : null,
        onlyBy(node),
        via(node),
        node.optionalText("description"),
        node.origin());
  }

  private static SqlExpression formula(YamlNode metric) {
    Function<String, RuntimeException> error = error(metric, "formula");
    SqlExpression formula = SqlExpression.scalar(metric.require("formula").text(), error);
    if (formula.columns().isEmpty()
        || formula.columns().stream()
            .anyMatch(name -> name.asDate() || !name.qualifiers().isEmpty())) {
      throw error.apply(
          "must be arithmetic over the names of other metrics, such as sales - cost.");
    }
    return formula;
  }

  /** A key with no value is an error, since the metric would otherwise add up without limit. */
  private static List<String> onlyBy(YamlNode metric) {
    if (!metric.has("only_by")) {
      return List.of();
    }
    YamlNode names = metric.require("only_by");
    return (names.isList() ? names.atLeastOneItem() : List.of(names))
        .stream().map(MetricReader::dimensionName).toList();
  }

  private static String dimensionName(YamlNode node) {
    return node.text().toLowerCase(Locale.ROOT);
  }

  private static Dimension dimension(YamlNode node) {
    node.only("table", "column", "sql", "columns", "format", "via", "description");
    return new Dimension(
        YamlNames.identifier(node.key(), "The name", node),
        sources(node),
        node.optional("format", format -> format.choice(DateFormat.class)),
        via(node),
        node.optionalText("description"),
        node.origin());
  }

  private static List<Dimension.Source> sources(YamlNode node) {
    if (node.has("columns")) {
      refuseBeside("columns", node, "table", "column", "sql");
      Map<TableName, String> columns = columnsByTable(node, "columns");
      if (columns.isEmpty()) {
        throw node.error("columns needs at least one table, as in { LIBRARY.TABLE: COLUMN }.");
      }
      return columns.entrySet().stream()
          .map(entry -> new Dimension.Source(entry.getKey(), entry.getValue(), null))
          .toList();
    }
    TableName table = YamlNames.tableOrView(node.require("table"));
    if (!node.has("sql")) {
      return List.of(new Dimension.Source(table, YamlNames.column(node.require("column")), null));
    }
    refuseBeside("sql", node, "column");
    return List.of(
        new Dimension.Source(
            table, null, SqlExpression.scalar(node.require("sql").text(), error(node, "sql"))));
  }

  private static Map<TableName, String> via(YamlNode node) {
    return columnsByTable(node, "via");
  }

  private static Map<TableName, String> columnsByTable(YamlNode node, String key) {
    Map<TableName, String> columns = new LinkedHashMap<>();
    for (YamlNode entry : node.entries(key)) {
      if (columns.put(YamlNames.tableOrView(entry.key(), entry), YamlNames.column(entry)) != null) {
        throw entry.error(key + " names " + entry.key() + " twice.");
      }
    }
    return Collections.unmodifiableMap(columns);
  }

  private static void refuseBeside(String key, YamlNode node, String... others) {
    for (String other : others) {
      if (node.has(other)) {
        throw node.error("%s has %s, so it takes no %s.".formatted(node.key(), key, other));
      }
    }
  }

  private static Function<String, RuntimeException> error(YamlNode node, String key) {
    return cause -> node.require(key).error("The %s of %s %s".formatted(key, node.key(), cause));
  }
}
