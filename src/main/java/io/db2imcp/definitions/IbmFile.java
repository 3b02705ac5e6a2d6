package io.db2imcp.definitions;

import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.business.Toolset;
import io.db2imcp.definitions.yaml.YamlNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * One file in the format of IBM's ibmi-mcp-server, in which unknown keys are ignored.
 *
 * @param disabled the names of tools that are switched off, which toolsets may still list
 * @param warnings of keys that look misspelt
 */
record IbmFile(
    List<SourceConnection> sources,
    List<BusinessTool> tools,
    List<String> disabled,
    List<Toolset> toolsets,
    List<String> warnings) {

  /** Business YAML has a version, and lists its tools where this format maps them. */
  static boolean looksLikeOne(YamlNode root) {
    return !root.has("version")
        && (root.has("sources")
            || root.has("toolsets")
            || root.find("tools").filter(tools -> !tools.isList()).isPresent());
  }

  static IbmFile read(YamlNode root) {
    if (root.has("annotations") || root.find("tools").filter(YamlNode::isList).isPresent()) {
      throw root.error("This is business YAML, which MCP_CUSTOM_TOOLS loads.");
    }
    if (Stream.of("sources", "tools", "toolsets", "typescript_tools").noneMatch(root::has)) {
      throw root.error("The file has no sources, tools or toolsets.");
    }
    List<String> warnings = IbmKeys.review(root);
    List<BusinessTool> tools = new ArrayList<>();
    List<String> disabled = new ArrayList<>();
    for (YamlNode tool : root.entries("tools")) {
      if (!tool.flag("enabled", true)) {
        disabled.add(tool.key());
        continue;
      }
      YamlNode source = tool.require("source");
      if (root.find("sources")
          .filter(own -> own.entries().stream().map(YamlNode::key).noneMatch(source.text()::equals))
          .isPresent()) {
        throw source.error("The file has sources, but not " + source.text() + ".");
      }
      tools.add(IbmToolReader.read(tool));
    }
    return new IbmFile(
        root.entries("sources").stream().map(SourceConnection::read).toList(),
        List.copyOf(tools),
        List.copyOf(disabled),
        root.entries("toolsets").stream().map(IbmFile::toolset).toList(),
        warnings);
  }

  /** A line for each tool that loads but cannot run. */
  static List<String> defects(Collection<BusinessTool> tools) {
    List<String> lines = new ArrayList<>();
    for (BusinessTool tool : tools) {
      if (tool.options() instanceof IbmOptions options && options.defect() != null) {
        lines.add(
            "%s: Every call of %s will fail. %s"
                .formatted(tool.origin(), tool.name(), options.defect()));
      }
    }
    return lines;
  }

  private static Toolset toolset(YamlNode node) {
    return new Toolset(
        node.key(),
        node.optionalText("title"),
        node.optionalText("description"),
        node.require("tools").atLeastOneItem().stream().map(YamlNode::text).distinct().toList(),
        node.origin());
  }
}
