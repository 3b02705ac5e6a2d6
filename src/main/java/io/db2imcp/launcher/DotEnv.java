package io.db2imcp.launcher;

import io.db2imcp.config.names.SettingNames;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Settings in a {@code .env} file. A variable of the environment wins over the file. */
final class DotEnv {
  private static final String SETTING = "MCP_SERVER_CONFIG";
  private static final Pattern LINE =
      Pattern.compile("(?:export\\s+)?([A-Za-z_][\\w.-]*)\\s*=(.*)");
  private static final Pattern QUOTED = Pattern.compile("([\"'`])(.*?)\\1\\s*(?:#.*)?");

  /** A comment starts only after a blank, since # is common in passwords and in library names. */
  private static final Pattern COMMENT = Pattern.compile("\\s#.*");

  private DotEnv() {}

  /** The file that MCP_SERVER_CONFIG names, or else the one in this folder or its parent. */
  static Map<String, String> under(Map<String, String> environment, Path folder) {
    Stream<Path> nearby =
        Stream.of(folder, folder.getParent()).filter(Objects::nonNull).map(f -> f.resolve(".env"));
    Map<String, String> variables = SettingNames.withProperNames(environment);
    Optional<Path> named = SettingSource.of(variables).text(SETTING).map(folder::resolve);
    Optional<Path> file = named.or(() -> nearby.filter(Files::isRegularFile).findFirst());
    Map<String, String> all = SettingNames.withProperNames(file.map(DotEnv::read).orElse(Map.of()));
    // A blank counts as absent, so it must not wipe out a limit that the file sets.
    variables.forEach(
        (name, value) -> all.merge(name, value, (own, given) -> given.isBlank() ? own : given));
    return all;
  }

  private static Map<String, String> read(Path file) {
    Map<String, String> values = new HashMap<>();
    List<String> lines = TextFile.lines(SETTING + " or .env", file);
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      // No message quotes the line, which may hold a password.
      String place = file + ":" + (i + 1) + ":";
      Matcher setting = LINE.matcher(line);
      if (!setting.matches()) {
        throw new SettingException(place, "the line must be NAME=value, or a # comment.");
      }
      values.put(setting.group(1), value(setting.group(2), place));
    }
    return values;
  }

  private static String value(String text, String place) {
    Matcher quoted = QUOTED.matcher(text.strip());
    if (quoted.matches()) {
      return quoted.group(2);
    }
    if (text.matches("\\s*[\"'`“”‘’].*")) {
      throw new SettingException(
          place, "a quoted value must start and end with the same straight quote, on one line.");
    }
    return COMMENT.matcher(text).replaceFirst("").strip();
  }
}
