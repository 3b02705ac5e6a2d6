package io.db2imcp.definitions;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.DateFormat;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.definitions.yaml.YamlNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads one entry of {@code annotations}. */
final class AnnotationReader {
  private static final int MAX_DECIMALS = 15;
  private static final List<String> CARDINALITIES =
      List.of("one-to-one", "one-to-many", "many-to-one", "many-to-many");

  private AnnotationReader() {}

  static Annotation read(YamlNode node) {
    node.only(
        "entity",
        "description",
        "columns",
        "formats",
        "codes",
        "decimals",
        "lookups",
        "relations",
        "filters");
    requireOneDecoding(node);
    return new Annotation(
        YamlNames.tableOrView(node.key(), node),
        node.optional("entity", YamlNames::identifier),
        node.optionalText("description"),
        YamlNames.byColumn(node.entries("columns"), YamlNode::text),
        YamlNames.byColumn(node.entries("formats"), format -> format.choice(DateFormat.class)),
        YamlNames.byColumn(node.entries("codes"), AnnotationReader::labels),
        YamlNames.byColumn(node.entries("decimals"), count -> count.integer(0, MAX_DECIMALS)),
        YamlNames.byColumn(node.entries("lookups"), AnnotationReader::lookup),
        node.items("relations").stream().map(AnnotationReader::relation).toList(),
        node.items("filters").stream().map(AnnotationReader::filter).toList(),
        node.origin());
  }

  private static void requireOneDecoding(YamlNode node) {
    Map<String, String> decodings = new HashMap<>();
    for (String key : List.of("formats", "codes", "decimals", "lookups")) {
      String kind = key.equals("formats") ? "a date format" : key;
      for (YamlNode column : node.entries(key)) {
        String earlier = decodings.put(YamlNames.column(column.key(), column), kind);
        if (earlier != null && !earlier.equals(kind)) {
          throw column.error("%s has both %s and %s.".formatted(column.key(), earlier, kind));
        }
      }
    }
  }

  /** Db2 ignores a code's trailing blanks, so a blank code is the empty text. */
  private static Map<String, String> labels(YamlNode column) {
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

  private static Annotation.Lookup lookup(YamlNode node) {
    node.only("table", "key", "label", "where");
    String subject = "The where of the lookup of " + node.key() + " ";
    return new Annotation.Lookup(
        YamlNames.tableOrView(node.require("table")),
        YamlNames.column(node.require("key")),
        YamlNames.column(node.require("label")),
        node.optional(
            "where",
            where -> SqlExpression.condition(where.text(), cause -> where.error(subject + cause))));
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
        YamlNames.tableOrView(table),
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
}
