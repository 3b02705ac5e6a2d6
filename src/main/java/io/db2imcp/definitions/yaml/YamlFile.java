package io.db2imcp.definitions.yaml;

import io.db2imcp.business.Origin;
import io.db2imcp.config.source.SettingException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads one file. Whatever is wrong with it is a {@link SettingException} that names it. */
public final class YamlFile {
  public static final int MAX_BYTES = 2 << 20;

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)}");

  /** A variable between private-use characters, which mean nothing to YAML, as braces do. */
  private static final Pattern HELD_VARIABLE = Pattern.compile("\uE000(\\w+)\uE001");

  /** Text copied from a web page has these. YAML takes one for part of a key, or for no indent. */
  private static final Pattern NO_BREAK_SPACE =
      Pattern.compile("(?m)^[ -]*+([\\w.#$@-]++:)?\u00A0");

  private YamlFile() {}

  public static YamlNode read(Path file) {
    return parse(file, text(file), UnaryOperator.identity());
  }

  /**
   * Replaces each {@code ${NAME}} that has a value. The value is put in after parsing, so that a
   * {@code #} or a colon in it is never taken for YAML.
   */
  public static YamlNode read(Path file, Function<String, Optional<String>> variables) {
    Function<MatchResult, String> value =
        held ->
            Matcher.quoteReplacement(
                variables.apply(held.group(1)).orElse("${" + held.group(1) + "}"));
    String text = VARIABLE.matcher(text(file)).replaceAll("\uE000$1\uE001");
    return parse(file, text, scalar -> HELD_VARIABLE.matcher(scalar).replaceAll(value));
  }

  private static String text(Path file) {
    try (Reader reader = new YamlUnicodeReader(Files.newInputStream(file))) {
      if (Files.size(file) > MAX_BYTES) {
        throw new SettingException(file + ":", "The file is larger than " + MAX_BYTES + " bytes.");
      }
      return IOUtils.toString(reader);
    } catch (CharacterCodingException e) {
      throw new SettingException(file + ":", "The file is not Unicode text. Save it as UTF-8.");
    } catch (IOException e) {
      throw new SettingException(file + ":", "The file cannot be read: " + e);
    }
  }

  private static YamlNode parse(Path file, String text, UnaryOperator<String> expand) {
    Matcher space = NO_BREAK_SPACE.matcher(text);
    if (space.find()) {
      throw lineAt(space.end() - 1, file, text)
          .error("A no-break space (U+00A0) stands where YAML needs a plain one.");
    }
    // One buffer for all of it: the library fails on a surrogate pair that straddles two.
    Parse parser = new Parse(LoadSettings.builder().setBufferSize(text.length() + 1).build());
    try {
      return new TreeBuilder(file.toString(), parser.parseString(text).iterator(), expand)
          .document();
    } catch (MarkedYamlEngineException e) {
      // Not the library's message, which quotes the line: it may hold a password.
      int line = e.getProblemMark().map(Mark::getLine).orElse(0) + 1;
      String context =
          e.getContextMark()
              .map(mark -> " (%s from line %d)".formatted(e.getContext(), mark.getLine() + 1))
              .orElse("");
      throw new Origin(file.toString(), line)
          .error("This is not valid YAML: " + e.getProblem() + context + ".");
    } catch (ReaderException e) {
      throw lineAt(text.indexOf(e.getCodePoint()), file, text)
          .error(
              "YAML does not allow the character U+%04X. Save the file as UTF-8 text."
                  .formatted(e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw new SettingException(file + ":", "This is not valid YAML: " + e.getMessage());
    }
  }

  private static Origin lineAt(int offset, Path file, String text) {
    return new Origin(file.toString(), (int) text.substring(0, offset + 1).lines().count());
  }
}
