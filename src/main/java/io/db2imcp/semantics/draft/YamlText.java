package io.db2imcp.semantics.draft;

import io.db2imcp.business.TableName;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  /** The loader puts names in upper case, and takes none that needs quotes in SQL. */
  static boolean canName(String name) {
    return name.matches(TableName.PART) && Names.fold(name).equals(name);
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
    return entries.entrySet().stream()
        .map(entry -> scalar(entry.getKey()) + ": " + scalar(entry.getValue()))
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
