package io.db2imcp.definitions;

import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.business.IbmOptions.TableFormat;
import io.db2imcp.business.IbmSecurity;
import io.db2imcp.business.Parameter;
import io.db2imcp.business.SqlTemplate;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.sql.Placeholder;
import io.db2imcp.sql.SqlSyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads one entry of {@code tools} in IBM's format. */
final class IbmToolReader {
  private static final int DEFAULT_ROWS = 100;
  private static final int MAX_DISPLAY_ROWS = 1000;
  private static final List<String> HINTS =
      List.of("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint");

  /** A statement with each marker tied to a parameter, or else the reason that it cannot be. */
  private record Scanned(SqlTemplate template, @Nullable String defect) {
    static Scanned defective(String sql, String defect) {
      return new Scanned(new SqlTemplate(sql, List.of()), defect);
    }
  }

  private IbmToolReader() {}

  static BusinessTool read(YamlNode node) {
    if (!node.key().matches("[\\w.-]{1,128}")) {
      throw node.error("A tool's name must be up to 128 letters, digits, _, - and dots.");
    }
    YamlNode statement = node.require("statement");
    List<String> names = IbmParameterReader.names(node.items("parameters"));
    IbmSecurity security =
        node.find("security").map(IbmToolReader::security).orElse(IbmSecurity.DEFAULT);
    boolean runsArgument = names.size() == 1 && statement.text().equals(":" + names.get(0));
    Scanned scanned = scan(statement, names, runsArgument ? null : security);
    List<Parameter> parameters =
        node.items("parameters").stream()
            .map(parameter -> IbmParameterReader.read(parameter, scanned.template()))
            .toList();
    if (runsArgument
        && (parameters.get(0).type() != Parameter.Type.STRING || parameters.get(0).array())) {
      throw statement.error("A statement that is only a marker needs a parameter of type string.");
    }
    int rows = node.find("rowsToFetch").map(YamlNode::positive).orElse(DEFAULT_ROWS);
    String title = title(node.key());
    return new BusinessTool(
        node.key(),
        title,
        node.require("description").text(),
        scanned.template(),
        parameters,
        List.of(),
        new IbmOptions(
            node.require("source").text(),
            security,
            node.flag("fetchAllRows", false) ? null : rows,
            markdown(node),
            annotations(node, title, security),
            runsArgument,
            scanned.defect()),
        node.origin());
  }

  private static String title(String name) {
    return Arrays.stream(name.split("[_-]"))
        .map(StringUtils::capitalize)
        .collect(Collectors.joining(" "));
  }

  private static IbmSecurity security(YamlNode node) {
    return new IbmSecurity(
        !IbmKeys.allowsWrites(node),
        node.find("maxQueryLength")
            .map(YamlNode::positive)
            .orElse(IbmSecurity.DEFAULT.maxQueryLength()),
        node.items("forbiddenKeywords").stream().map(YamlNode::text).toList());
  }

  /**
   * @param security null if the statement is only a marker, so that the caller's SQL is checked
   *     instead
   */
  private static Scanned scan(
      YamlNode statement, List<String> names, @Nullable IbmSecurity security) {
    String sql = statement.text();
    for (String name : names) {
      if (sql.contains("{{" + name + "}}")) {
        return Scanned.defective(
            sql, "{{%1$s}} would paste a value into the SQL. Write :%1$s.".formatted(name));
      }
    }
    try {
      Optional<String> objection = security == null ? Optional.empty() : security.objection(sql);
      if (objection.isPresent()) {
        throw statement.error(objection.get());
      }
      return names.isEmpty() ? new Scanned(new SqlTemplate(sql, List.of()), null) : tie(sql, names);
    } catch (SqlSyntaxException e) {
      return Scanned.defective(sql, "The statement could not be parsed: " + e.getMessage() + ".");
    }
  }

  /** Ties each marker to a parameter. A bare ? takes the next one in the order declared. */
  private static Scanned tie(String sql, List<String> names) {
    List<Placeholder> found = Placeholder.in(sql);
    boolean hasNamed = found.stream().anyMatch(marker -> marker.name() != null);
    List<Placeholder> placeholders = new ArrayList<>();
    for (Placeholder marker : found) {
      if (marker.name() != null && names.contains(marker.name())) {
        placeholders.add(marker);
      } else if (marker.name() != null) {
        return Scanned.defective(sql, ":" + marker.name() + " is not a parameter.");
      } else if (hasNamed) {
        return Scanned.defective(sql, "The statement mixes ? with :name markers.");
      } else if (placeholders.size() == names.size()) {
        return Scanned.defective(sql, "The statement has more ? markers than parameters.");
      } else {
        placeholders.add(
            new Placeholder(names.get(placeholders.size()), marker.start(), marker.end()));
      }
    }
    return new Scanned(new SqlTemplate(sql, List.copyOf(placeholders)), null);
  }

  private static IbmOptions.@Nullable Markdown markdown(YamlNode node) {
    TableFormat table =
        node.find("tableFormat").map(f -> f.choice(TableFormat.class)).orElse(TableFormat.MARKDOWN);
    int rows =
        node.find("maxDisplayRows").map(n -> n.integer(1, MAX_DISPLAY_ROWS)).orElse(DEFAULT_ROWS);
    String format = node.optional("responseFormat", f -> f.oneOf(List.of("json", "markdown")));
    return "markdown".equals(format) ? new IbmOptions.Markdown(table, rows) : null;
  }

  private static Map<String, @Nullable Object> annotations(
      YamlNode tool, String title, IbmSecurity security) {
    Map<String, @Nullable Object> listed = new LinkedHashMap<>();
    listed.put("title", title);
    listed.put("readOnlyHint", security.readOnly());
    Optional<YamlNode> block = tool.find("annotations");
    for (YamlNode entry : tool.entries("annotations")) {
      if (!entry.isNull()) {
        listed.put(entry.key(), entry.key().equals("title") ? entry.text() : entry.untyped());
      }
    }
    for (String hint : HINTS) {
      annotation(tool, hint).ifPresent(value -> listed.put(hint, value.flag()));
    }
    for (String key : List.of("domain", "category")) {
      annotation(tool, key).ifPresent(value -> listed.put(key, value.string()));
    }
    Map<String, @Nullable Object> custom = new LinkedHashMap<>();
    block.flatMap(b -> b.find("customMetadata")).ifPresent(m -> custom.putAll(m.untypedEntries()));
    tool.find("metadata").ifPresent(metadata -> custom.putAll(metadata.untypedEntries()));
    if (!custom.isEmpty()) {
      listed.put("customMetadata", custom);
    }
    return Collections.unmodifiableMap(listed);
  }

  /** From the {@code annotations} block, else from the tool itself. */
  private static Optional<YamlNode> annotation(YamlNode tool, String key) {
    return tool.find("annotations").flatMap(block -> block.find(key)).or(() -> tool.find(key));
  }
}
