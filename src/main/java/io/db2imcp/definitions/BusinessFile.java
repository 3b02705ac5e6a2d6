package io.db2imcp.definitions;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.FileInstructions;
import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.definitions.yaml.YamlNode;
import java.util.List;
import java.util.stream.Stream;

/** Reads one file of business YAML. */
final class BusinessFile {

  private BusinessFile() {}

  static Business read(YamlNode root) {
    if (IbmFile.looksLikeOne(root)) {
      throw root.error("This is in the format of IBM's server, which TOOLS_YAML_PATH loads.");
    }
    root.only(
        "version",
        "instructions",
        "tools",
        "annotations",
        "masking",
        "dimensions",
        "metrics",
        "views",
        "calendar");
    root.require("version").oneOf(List.of("1"));
    List<BusinessTool> tools = root.items("tools").stream().map(BusinessToolReader::read).toList();
    List<String> toolNames = tools.stream().map(BusinessTool::name).toList();
    List<Annotation> annotations =
        root.entries("annotations").stream().map(AnnotationReader::read).toList();
    Business business =
        new Business(
            annotations.stream().filter(about -> !about.table().isView()).toList(),
            root.entries("masking").stream().flatMap(BusinessFile::masks).toList(),
            root.find("instructions").stream()
                .map(text -> new FileInstructions(text.text(), toolNames, text.origin()))
                .toList(),
            tools,
            List.of(),
            List.of(),
            MetricReader.model(
                root, annotations.stream().filter(about -> about.table().isView()).toList()));
    if (business.equals(Business.NONE)) {
      throw root.error(
          "The file defines no tools, annotations, masking or instructions, and no metrics or dimensions.");
    }
    return business;
  }

  private static Stream<Mask> masks(YamlNode node) {
    TableName table = YamlNames.tablePattern(node.key(), node);
    if (node.entries().isEmpty()) {
      // Most likely its columns are indented too little, and nothing would be masked.
      throw node.error(table + " is listed under masking with no column.");
    }
    return node.entries().stream().map(column -> mask(table, column));
  }

  private static Mask mask(TableName table, YamlNode node) {
    String column = YamlNames.columnPattern(node.key(), node);
    return new Mask(table, column, node.choice(Mask.Rule.class), node.origin());
  }
}
