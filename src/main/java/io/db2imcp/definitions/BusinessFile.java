package io.db2imcp.definitions;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.DateFormat;
import io.db2imcp.business.FileInstructions;
import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.definitions.yaml.YamlNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads one file of business YAML. */
final class BusinessFile {
  private static final List<String> CARDINALITIES =
      List.of("one-to-one", "one-to-many", "many-to-one", "many-to-many");

  private BusinessFile() {}

  static Business read(YamlNode root) {
    if (IbmFile.looksLikeOne(root)) {
      throw root.error("This is in the format of IBM's server, which TOOLS_YAML_PATH loads.");
    }
    root.only(
        "version", "instructions", "tools", "annotations", "masking", "dimensions", "metrics");
    root.require("version").oneOf(List.of("1"));
    List<BusinessTool> tools = root.items("tools").stream().map(BusinessToolReader::read).toList();
    List<String> toolNames = tools.stream().map(BusinessTool::name).toList();
    Business business =
        new Business(
            root.entries("annotations").stream().map(BusinessFile::annotation).toList(),
            root.entries("masking").stream().flatMap(BusinessFile::masks).toList(),
            root.find("instructions").stream()
                .map(text -> new FileInstructions(text.text(), toolNames, text.origin()))
                .toList(),
            tools,
            List.of(),
            List.of(),
            root.entries("dimensions").stream().map(MetricReader::dimension).toList(),
            root.entries("metrics").stream().map(MetricReader::metric).toList());
    if (business.equals(Business.NONE)) {
      throw root.error(
          "The file defines no tools, annotations, masking or instructions, and no metrics or dimensions.");
    }
    return business;
  }

  private static Annotation annotation(YamlNode node) {
    node.only("entity", "description", "columns", "formats", "codes", "relations", "filters");
    Map<String, DateFormat> formats =
        YamlNames.byColumn(node.entries("formats"), format -> format.choice(DateFormat.class));
    for (YamlNode coded : node.entries("codes")) {
      if (formats.containsKey(YamlNames.column(coded.key(), coded))) {
        throw coded.error(coded.key() + " has both a date format and codes.");
      }
    }
    return new Annotation(
        YamlNames.table(node.key(), node),
        node.optional("entity", YamlNames::identifier),
        node.optionalText("description"),
        YamlNames.byColumn(node.entries("columns"), YamlNode::text),
        formats,
        YamlNames.byColumn(node.entries("codes"), MetricReader::labels),
        node.items("relations").stream().map(BusinessFile::relation).toList(),
        node.items("filters").stream().map(BusinessFile::filter).toList(),
        node.origin());
  }

  private static Annotation.Relation relation(YamlNode node) {
    node.only("table", "join", "cardinality", "description");
    YamlNode table = node.require("table");
    YamlNode join = node.require("join");
    Map<String, String> pairs = YamlNames.byColumn(join.entries(), YamlNames::column);
    if (pairs.isEmpty()) {
      throw join.error("join needs at least one pair of columns.");
    }
    return new Annotation.Relation(
        YamlNames.table(table),
        pairs,
        node.optional("cardinality", word -> word.oneOf(CARDINALITIES)),
        node.optionalText("description"));
  }

  private static Annotation.Filter filter(YamlNode node) {
    node.only("sql", "columns", "reason");
    return new Annotation.Filter(
        node.require("sql").text(),
        node.require("columns").atLeastOneItem().stream().map(YamlNames::column).toList(),
        node.optionalText("reason"));
  }

  private static Stream<Mask> masks(YamlNode node) {
    TableName table = YamlNames.table(node.key(), node);
    if (node.entries().isEmpty()) {
      // Most likely its columns are indented too little, and nothing would be masked.
      throw node.error(table + " is listed under masking with no column.");
    }
    return node.entries().stream().map(column -> mask(table, column));
  }

  private static Mask mask(TableName table, YamlNode node) {
    String column = YamlNames.column(node.key(), node);
    return new Mask(table, column, node.choice(Mask.Rule.class), node.origin());
  }
}
