package io.db2imcp.web.signin;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.TextFile;
import io.db2imcp.json.Json;
import io.db2imcp.ui.UiFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.logging.Logger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;

/** The words of the sign-in page, in English and in the languages that MCP_OAUTH_STRINGS adds. */
final class PageTexts {
  private static final Logger LOG = Logger.getLogger(PageTexts.class.getName());
  private static final String FILE = "MCP_OAUTH_STRINGS";
  private static final String LANGUAGE = "MCP_OAUTH_LANGUAGE";
  private static final String ENGLISH = "en";
  private static final String AUTO = "auto";

  /** mcp-server-db2i comes with this language, so its users may have chosen it with no file. */
  private static final String FINNISH = "fi";

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\w+}");

  /** A file that was written for mcp-server-db2i may have these, which this page does not show. */
  private static final Set<String> UNUSED =
      Set.of(
          "signedInHeading",
          "returning",
          "continueLine",
          "continueLink",
          "errorClientNotAllowed",
          "errorUnexpected");

  /** The texts of one language, by their keys. */
  record Language(String tag, Map<String, String> texts) {
    String text(String key) {
      return Objects.requireNonNull(texts.get(key), key);
    }
  }

  private final Map<String, Language> languages = new TreeMap<>();
  private final String chosen;

  PageTexts(SettingSource source) {
    Map<String, String> english = new TreeMap<>();
    Json.MAPPER
        .readTree(UiFiles.read("signin/texts.json"))
        .forEachEntry((key, text) -> english.put(key, text.asString()));
    source.text("MCP_OAUTH_TITLE").ifPresent(text -> english.put("heading", text));
    source.text("MCP_OAUTH_SYSTEM_LABEL").ifPresent(text -> english.put("systemLabel", text));
    languages.put(ENGLISH, new Language(ENGLISH, english));
    source.text(FILE).ifPresent(file -> add(Path.of(file), english));
    chosen = source.text(LANGUAGE).orElse(ENGLISH).toLowerCase(Locale.ROOT);
    if (chosen.equals(FINNISH) && !languages.containsKey(chosen)) {
      LOG.warning(
          "%s is fi, but the sign-in page is shown in English until %s gives the Finnish texts."
              .formatted(LANGUAGE, FILE));
      languages.put(chosen, new Language(ENGLISH, english));
    }
    if (!chosen.equals(AUTO) && !languages.containsKey(chosen)) {
      throw SettingSource.invalid(LANGUAGE, "auto, en or a language of " + FILE, chosen);
    }
  }

  private void add(Path file, Map<String, String> english) {
    JsonNode all;
    try {
      all = Json.MAPPER.readTree(String.join("\n", TextFile.lines(FILE, file)));
    } catch (StreamReadException e) {
      throw new SettingException(
          FILE,
          "names a file that is not JSON at line %d: %s. %s"
              .formatted(e.getLocation().getLineNr(), file, e.getOriginalMessage()));
    }
    if (!all.isObject() || !all.valueStream().allMatch(JsonNode::isObject)) {
      throw new SettingException(
          FILE, "must name a JSON file like {\"de\": {\"submit\": \"Anmelden\"}}: " + file);
    }
    all.forEachEntry(
        (name, given) -> {
          String tag = name.toLowerCase(Locale.ROOT);
          if (!tag.matches("[a-z]{2,3}(-[a-z0-9]{2,8})*")) {
            throw new SettingException(FILE, "has \"" + name + "\", which is no language code.");
          }
          Map<String, String> texts = new HashMap<>(english);
          given
              .propertyStream()
              .filter(entry -> !UNUSED.contains(entry.getKey()))
              .forEach(e -> texts.put(e.getKey(), checked(tag, e.getKey(), e.getValue(), english)));
          languages.put(tag, new Language(tag, texts));
        });
  }

  /** A translation must not drop a placeholder, such as the one that names the client. */
  private static String checked(
      String tag, String key, JsonNode value, Map<String, String> english) {
    String original = english.get(key);
    if (original == null) {
      throw new SettingException(
          FILE,
          "has the unknown key %s.%s. The keys are %s.".formatted(tag, key, english.keySet()));
    }
    String text = value.stringValue("");
    if (text.isBlank() || !placeholders(text).equals(placeholders(original))) {
      throw new SettingException(
          FILE,
          "must give %s.%s a text that is not empty, with the same placeholders as \"%s\""
              .formatted(tag, key, original));
    }
    return text;
  }

  private static Set<String> placeholders(String text) {
    return PLACEHOLDER.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }

  Language languageOf(SignInRequest request) {
    String tag =
        chosen.equals(AUTO)
            ? request.header("Accept-Language").flatMap(this::preferred).orElse(ENGLISH)
            : chosen;
    return Objects.requireNonNull(languages.get(tag));
  }

  private Optional<String> preferred(String header) {
    try {
      List<Locale.LanguageRange> wanted = Locale.LanguageRange.parse(header);
      return Optional.ofNullable(Locale.lookupTag(wanted, languages.keySet()));
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return Optional.empty();
    }
  }
}
