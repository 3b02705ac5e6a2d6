package io.db2imcp.config.source;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** A small file that a setting names, in UTF-8 or in what its byte order mark says. */
public final class TextFile {
  private TextFile() {}

  public static List<String> lines(String setting, Path file) {
    try (BufferedReader reader =
        new BufferedReader(new YamlUnicodeReader(Files.newInputStream(file)))) {
      return reader.lines().toList();
    } catch (IOException | UncheckedIOException e) {
      String problem =
          e.getCause() instanceof CharacterCodingException ? "is not UTF-8" : "cannot be read";
      throw new SettingException(setting, "names a file that " + problem + ": " + file);
    }
  }

  /** A secret, without what an editor adds round it. */
  public static String firstLine(String setting, Path file) {
    return lines(setting, file).stream()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .findFirst()
        .orElseThrow(() -> new SettingException(setting, "names an empty file: " + file));
  }
}
