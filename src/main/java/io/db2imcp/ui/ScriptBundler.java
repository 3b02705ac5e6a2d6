package io.db2imcp.ui;

import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins a JavaScript module and all that it imports into one script, for a page that may fetch
 * nothing. Each module keeps a scope of its own. It knows the two forms that our modules use: an
 * import of names on one line, and {@code export} before a declaration.
 */
final class ScriptBundler {
  private static final Pattern IMPORT =
      Pattern.compile("^import (\\{[\\w, ]+}) from '([\\w./-]+)';$", Pattern.MULTILINE);
  private static final Pattern EXPORT =
      Pattern.compile(
          "^export ((?:async function|function|const|class) (\\w+))", Pattern.MULTILINE);

  /** By path. A module comes after those that it imports. */
  private final Map<String, String> scripts = new LinkedHashMap<>();

  private ScriptBundler() {}

  static String joined(String entry) {
    ScriptBundler modules = new ScriptBundler();
    modules.add(entry);
    return "const modules = {};\n" + String.join("", modules.scripts.values());
  }

  private void add(String path) {
    if (scripts.containsKey(path)) {
      return;
    }
    String source = UiFiles.read(path);
    String linked = IMPORT.matcher(source).replaceAll(line -> link(path, line));
    List<String> exports = EXPORT.matcher(source).results().map(line -> line.group(2)).toList();
    scripts.put(
        path,
        "modules['%s'] = (() => {\n%sreturn { %s };\n})();\n"
            .formatted(path, EXPORT.matcher(linked).replaceAll("$1"), String.join(", ", exports)));
  }

  /** Adds the module that a line imports, and gives what replaces the line. */
  private String link(String path, MatchResult line) {
    String imported = URI.create(path).resolve(line.group(2)).getPath();
    add(imported);
    return "const $1 = modules['" + Matcher.quoteReplacement(imported) + "'];";
  }
}
