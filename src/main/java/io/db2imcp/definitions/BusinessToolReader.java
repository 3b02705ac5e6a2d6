package io.db2imcp.definitions;

import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.Chart;
import io.db2imcp.business.Db2iOptions;
import io.db2imcp.business.Parameter;
import io.db2imcp.business.SqlTemplate;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.Placeholder;
import io.db2imcp.sql.parser.SyntaxCheck;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads one item of {@code tools} in business YAML. */
final class BusinessToolReader {
  /**
   * Version 1 of the format reserves these names. The list never grows, or a file that loads today
   * would stop loading: a YAML tool replaces a later built-in tool of its name, with a warning.
   */
  static final Set<String> RESERVED =
      Names.setOf(
          """
          describe_routine describe_table execute_query export_query get_business_context
          get_journal_info get_object_ddl get_related_objects get_table_constraints index_advice
          list_indexes list_metrics list_routines list_schemas list_tables list_views profile_table
          query_metrics search_columns search_ibmi_services search_tables validate_query whoami""");

  private static final List<String> TYPES =
      List.of("string", "integer", "number", "boolean", "date", "enum");

  private BusinessToolReader() {}

  static BusinessTool read(YamlNode node) {
    node.only(
        "name",
        "title",
        "description",
        "sql",
        "toolset",
        "parameters",
        "maxRows",
        "system",
        "chart");
    String name = YamlNames.identifier(node.require("name"));
    if (RESERVED.contains(name)) {
      throw node.require("name").error(name + " is the name of a built-in tool.");
    }
    return new BusinessTool(
        name,
        node.require("title").text(),
        node.require("description").text(),
        statement(name, node.require("sql"), node.entries("parameters")),
        node.entries("parameters").stream().map(BusinessToolReader::parameter).toList(),
        node.find("toolset").map(YamlNames::identifier).stream().toList(),
        new Db2iOptions(
            node.optionalText("system"),
            node.optional("maxRows", YamlNode::positive),
            node.optional("chart", BusinessToolReader::chart)),
        node.origin());
  }

  private static SqlTemplate statement(String tool, YamlNode sql, List<YamlNode> parameters) {
    List<String> declared = parameters.stream().map(YamlNode::key).toList();
    String subject = "The sql of " + tool;
    SyntaxCheck check = SyntaxCheck.of(sql.text());
    if (check.verdict() == SyntaxCheck.Verdict.UNREADABLE) {
      throw sql.error(subject + " could not be parsed: " + check.reason() + " of the statement.");
    }
    if (check.verdict() == SyntaxCheck.Verdict.NOT_READ_ONLY) {
      throw sql.error(subject + " is refused: " + check.reason() + ".");
    }
    SqlTemplate template = new SqlTemplate(sql.text(), Placeholder.in(sql.text()));
    for (Placeholder placeholder : template.placeholders()) {
      if (placeholder.name() == null) {
        throw sql.error(subject + " has a bare ?. Write :name, and declare it under parameters.");
      }
      if (!declared.contains(placeholder.name())) {
        throw sql.error(subject + " uses :" + placeholder.name() + ", which is not a parameter.");
      }
    }
    for (YamlNode parameter : parameters) {
      if (!template.uses(parameter.key())) {
        throw parameter.error(subject + " does not use :" + parameter.key() + ".");
      }
    }
    return template;
  }

  private static Parameter parameter(YamlNode node) {
    // "ask" has no effect: the server never puts questions to the user.
    node.only("type", "required", "default", "maxLength", "enum", "description", "ask");
    if (!node.key().matches("[A-Za-z_]\\w{0,63}")) {
      throw node.error(
          "A parameter's name must be a letter or _, then up to 63 letters, digits and _.");
    }
    String word = node.require("type").oneOf(TYPES);
    Parameter.Type type =
        word.equals("enum")
            ? Parameter.Type.STRING
            : Parameter.Type.valueOf(word.toUpperCase(Locale.ROOT));
    if (node.has("maxLength") && !word.equals("string")) {
      throw node.error("maxLength is for parameters of type string, and this is " + word + ".");
    }
    if (node.has("enum") && type != Parameter.Type.STRING) {
      throw node.error("enum is for parameters of type enum or string, and this is " + word + ".");
    }
    List<YamlNode> choices =
        word.equals("enum") || node.has("enum") ? node.require("enum").atLeastOneItem() : List.of();
    Object byDefault = node.optional("default", v -> ParameterValues.read(v, type));
    Integer maxLength = node.optional("maxLength", YamlNode::positive);
    return ParameterValues.withCheckedDefault(
        new Parameter(
            node.key(),
            type,
            false,
            node.optionalText("description"),
            node.flag("required", true) && byDefault == null,
            byDefault,
            byDefault,
            new Parameter.Constraints(
                null, maxLength, null, null, null, ParameterValues.readAll(choices, type))),
        node);
  }

  private static Chart chart(YamlNode node) {
    node.only("type", "x", "y", "series", "target", "stacked", "horizontal", "title");
    List<YamlNode> y = node.find("y").map(YamlNode::atLeastOneItem).orElse(List.of());
    if (y.size() > Chart.MAX_Y) {
      throw node.require("y").error("y takes at most " + Chart.MAX_Y + " columns.");
    }
    String title = node.optionalText("title");
    if (title != null && title.length() > Chart.MAX_TITLE) {
      throw node.require("title").error("title takes at most " + Chart.MAX_TITLE + " characters.");
    }
    return new Chart(
        node.require("type").oneOf(Chart.TYPES),
        node.optionalText("x"),
        y.stream().map(YamlNode::text).toList(),
        node.optionalText("series"),
        node.optionalText("target"),
        node.optional("stacked", YamlNode::flag),
        node.optional("horizontal", YamlNode::flag),
        title);
  }
}
