package io.db2imcp.definitions;

import io.db2imcp.business.TableName;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.sql.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The forms that names take in the files. Each method reports a bad name at the given node. */
final class YamlNames {
  private YamlNames() {}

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
    if (!written.matches(TableName.PART)) {
      throw at.error(
          "\"%s\" is not a column name: use letters, digits, _, @, # and $, with no digit first."
              .formatted(written));
    }
    return Names.fold(written);
  }

  static String column(YamlNode node) {
    return column(node.text(), node);
  }

  static String library(YamlNode node) {
    if (!node.text().matches(TableName.PART)) {
      throw node.error("\"%s\" is not a library name.".formatted(node.text()));
    }
    return Names.fold(node.text());
  }

  static TableName table(String written, YamlNode at) {
    if (!written.matches(TableName.PART + "\\." + TableName.PART)) {
      throw at.error("\"%s\" must be a table written as LIBRARY.TABLE.".formatted(written));
    }
    String[] parts = Names.fold(written).split("\\.", 2);
    return new TableName(parts[0], parts[1]);
  }

  static TableName table(YamlNode node) {
    return table(node.text(), node);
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
