package io.db2imcp.definitions;

import io.db2imcp.business.TableName;
import io.db2imcp.business.Wildcards;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The forms that names take in the files. Each method reports a bad name at the given node. */
final class YamlNames {
  private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\p{Cc}]|\"\"){1,128}\"");
  private static final String QUOTE_ADVICE =
      " Put a name with other characters in double quotes, as SQL does.";

  private YamlNames() {}

  /**
   * The names between the dots, as the catalog holds them. None if one of them is not a name.
   *
   * @param patterns whether a name may hold {@code *}
   */
  private static List<String> parts(String written, boolean patterns) {
    List<String> parts = new ArrayList<>();
    boolean inQuotes = false;
    int start = 0;
    for (int i = 0; i <= written.length(); i++) {
      if (i == written.length() || (written.charAt(i) == '.' && !inQuotes)) {
        String part = written.substring(start, i);
        if (QUOTED.matcher(part).matches() && !Names.unquote(part).isEmpty()) {
          parts.add(Names.unquote(part));
        } else if ((patterns ? part.replace('*', '_') : part).matches(TableName.PART)) {
          parts.add(Names.fold(part));
        } else {
          return List.of();
        }
        start = i + 1;
      } else if (written.charAt(i) == '"') {
        inQuotes = !inQuotes;
      }
    }
    return parts;
  }

  /** Exactly so many names. Otherwise the error is the written text, followed by {@code fault}. */
  private static List<String> parts(
      String written, int count, boolean patterns, String fault, YamlNode at) {
    List<String> parts = parts(written, patterns);
    if (parts.size() != count) {
      throw at.error(
          "\"%s\" %s".formatted(written, fault)
              + (Wildcards.isPattern(written) && !patterns
                  ? " A pattern cannot be used here."
                  : QUOTE_ADVICE));
    }
    return parts;
  }

  /** The name of a tool, a toolset or an entity. */
  static String identifier(YamlNode node) {
    return identifier(node.text(), node.key(), node);
  }

  static String identifier(String written, String subject, YamlNode at) {
    if (!written.matches("[a-z][a-z0-9_]{0,63}")) {
      throw at.error(
          "%s \"%s\" must be a lower-case letter, then up to 63 of a-z, 0-9 and _."
              .formatted(subject, written));
    }
    return written;
  }

  static String column(String written, YamlNode at) {
    return column(written, false, at);
  }

  static String columnPattern(String written, YamlNode at) {
    return column(written, true, at);
  }

  private static String column(String written, boolean patterns, YamlNode at) {
    return parts(
            written,
            1,
            patterns,
            "is not a column name: use letters, digits, _, @, # and $, with no digit first.",
            at)
        .get(0);
  }

  /** The three parts of {@code LIBRARY.TABLE.COLUMN}, each of which may be a pattern. */
  static List<String> qualifiedColumnPattern(YamlNode node) {
    return parts(node.text(), 3, true, "must be a column written as LIBRARY.TABLE.COLUMN.", node);
  }

  /** {@code NAME} or {@code LIBRARY.NAME}. */
  static String function(YamlNode node) {
    int count = parts(node.text(), false).size() == 1 ? 1 : 2;
    return String.join(
        ".", parts(node.text(), count, false, "must be written as NAME or LIBRARY.NAME.", node));
  }

  static String column(YamlNode node) {
    return column(node.text(), node);
  }

  static String library(YamlNode node) {
    return parts(node.text(), 1, false, "is not a library name.", node).get(0);
  }

  static TableName table(String written, YamlNode at) {
    return table(written, false, at);
  }

  static TableName tablePattern(String written, YamlNode at) {
    return table(written, true, at);
  }

  private static TableName table(String written, boolean patterns, YamlNode at) {
    List<String> parts =
        parts(written, 2, patterns, "must be a table written as LIBRARY.TABLE.", at);
    return new TableName(parts.get(0), parts.get(1));
  }

  /** A table, or else a view of the YAML, which must be defined in one of the files. */
  static TableName tableOrView(String written, YamlNode at) {
    return written.matches(TableName.PART)
        ? TableName.ofView(Names.fold(written))
        : table(written, at);
  }

  static TableName tableOrView(YamlNode node) {
    return tableOrView(node.text(), node);
  }

  /** Entries keyed by column, in the order written. Two spellings of one column are refused. */
  static <V> Map<String, V> byColumn(List<YamlNode> entries, Function<YamlNode, V> reader) {
    Map<String, YamlNode> seen = new HashMap<>();
    Map<String, V> values = new LinkedHashMap<>();
    for (YamlNode entry : entries) {
      String column = column(entry.key(), entry);
      YamlNode first = seen.putIfAbsent(column, entry);
      if (first != null) {
        throw entry.error(
            "Column %s is already on line %d.".formatted(column, first.origin().line()));
      }
      values.put(column, reader.apply(entry));
    }
    return Collections.unmodifiableMap(values);
  }
}
