package io.db2imcp.definitions;

import io.db2imcp.business.Dimension;
import io.db2imcp.business.Formula;
import io.db2imcp.business.Metric;
import io.db2imcp.business.TableName;
import io.db2imcp.definitions.yaml.YamlNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads metrics, dimensions and the labels of codes. */
final class MetricReader {
  private MetricReader() {}

  static Metric metric(YamlNode node) {
    node.only("table", "sql", "description");
    YamlNode sql = node.require("sql");
    return new Metric(
        YamlNames.identifier(node.key(), "The name", node),
        YamlNames.table(node.require("table")),
        Formula.aggregate(sql.text(), cause -> sql.error("The sql of " + node.key() + " " + cause)),
        node.optionalText("description"),
        node.origin());
  }

  static Dimension dimension(YamlNode node) {
    node.only("table", "column", "via", "description");
    Map<TableName, String> via = new LinkedHashMap<>();
    for (YamlNode step : node.entries("via")) {
      if (via.put(YamlNames.table(step.key(), step), YamlNames.column(step)) != null) {
        throw step.error("via names " + step.key() + " twice.");
      }
    }
    return new Dimension(
        YamlNames.identifier(node.key(), "The name", node),
        YamlNames.table(node.require("table")),
        YamlNames.column(node.require("column")),
        Collections.unmodifiableMap(via),
        node.optionalText("description"),
        node.origin());
  }

  /** Db2 ignores a code's trailing blanks, so a blank code is the empty text. */
  static Map<String, String> labels(YamlNode column) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (YamlNode code : column.entries()) {
      if (labels.put(code.key().stripTrailing(), code.text()) != null) {
        throw code.error("The code \"%s\" already has a label.".formatted(code.key()));
      }
    }
    if (labels.isEmpty()) {
      throw column.error(column.key() + " is listed under codes with no code.");
    }
    return Collections.unmodifiableMap(labels);
  }
}
