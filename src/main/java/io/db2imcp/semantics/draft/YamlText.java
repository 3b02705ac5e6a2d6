package io.db2imcp.semantics.draft;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lines of YAML in which no text from the catalog or the rows can become anything but text. */
final class YamlText {
  /** Line ends of any kind, and all else that YAML does not take as printable. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null|true|false)$)\\p{L}[\\p{L}0-9_.]*");

  private final List<String> lines = new ArrayList<>();

  /** As the loader takes it, which puts a name without double quotes in upper case. */
  private static String written(String name) {
    return name.matches(TableName.PART) && Names.fold(name).equals(name) ? name : Names.quote(name);
  }

  static String name(Column column) {
    return scalar(written(column.name()));
  }

  static String name(Table table) {
    return scalar(written(table.library().name()) + "." + written(table.name()));
  }

  static String scalar(String text) {
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"'
        + UNPRINTABLE
            .matcher(escaped)
            .replaceAll(found -> "\\\\u%04X".formatted((int) found.group().charAt(0)))
        + '"';
  }

  static String flow(Map<String, String> entries) {
    return flow(entries, YamlText::scalar, YamlText::scalar);
  }

  static <K, V> String flow(Map<K, V> entries, Function<K, String> key, Function<V, String> value) {
    return entries.entrySet().stream()
        .map(entry -> key.apply(entry.getKey()) + ": " + value.apply(entry.getValue()))
        .collect(Collectors.joining(", ", "{ ", " }"));
  }

  /**
   * @param yaml whose texts have been through {@link #scalar}
   */
  void line(int depth, String yaml) {
    lines.add("  ".repeat(depth) + yaml);
  }

  void comment(int depth, String text) {
    line(depth, "# " + UNPRINTABLE.matcher(text).replaceAll(" "));
  }

  /** A key and what stands under it, or nothing if nothing does. */
  void section(int depth, String key, Runnable content) {
    int start = lines.size();
    content.run();
    if (lines.size() > start) {
      boolean onlyComments =
          lines.subList(start, lines.size()).stream()
              .allMatch(line -> line.strip().startsWith("#"));
      lines.add(
          start, (depth == 0 ? "\n" : "  ".repeat(depth)) + (onlyComments ? "# " : "") + key + ":");
    }
  }

  @Override
  public String toString() {
    return String.join("\n", lines) + "\n";
  }
}
