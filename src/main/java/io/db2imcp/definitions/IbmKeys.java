package io.db2imcp.definitions;

import io.db2imcp.definitions.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * IBM's format ignores unknown keys. This finds those among them that look like a slip of the pen.
 */
final class IbmKeys {
  private static final List<String> OF_FILE = List.of("sources", "tools", "toolsets");
  private static final List<String> OF_SOURCE =
      List.of("host", "user", "password", "port", "jdbc-options", "ignore-unauthorized");
  private static final List<String> OF_SECURITY =
      List.of("readOnly", "maxQueryLength", "forbiddenKeywords");
  private static final List<String> OF_TOOL =
      List.of(
          "enabled",
          "security",
          "source",
          "description",
          "statement",
          "parameters",
          "rowsToFetch",
          "fetchAllRows",
          "responseFormat",
          "tableFormat",
          "maxDisplayRows",
          "annotations",
          "metadata",
          "domain",
          "category",
          "readOnlyHint");
  private static final List<String> OF_PARAMETER =
      List.of(
          "name",
          "type",
          "description",
          "default",
          "required",
          "itemType",
          "min",
          "max",
          "minLength",
          "maxLength",
          "pattern",
          "enum");

  /** To ignore one of these would let a tool do more than its author meant. */
  private static final Set<String> RESTRICTING =
      Set.of("enabled", "security", "maxQueryLength", "forbiddenKeywords");

  private final List<String> warnings = new ArrayList<>();

  private IbmKeys() {}

  /**
   * @throws io.db2imcp.config.source.SettingException for a near miss of a key that restricts a
   *     tool
   */
  static List<String> review(YamlNode root) {
    IbmKeys keys = new IbmKeys();
    keys.review(root, OF_FILE);
    root.entries("sources").forEach(source -> keys.review(source, OF_SOURCE));
    root.entries("tools").stream()
        .filter(tool -> tool.flag("enabled", true))
        .forEach(keys::reviewTool);
    return List.copyOf(keys.warnings);
  }

  /** Only the exact keys allow writes, since other spellings have always left a tool read-only. */
  static boolean allowsWrites(YamlNode security) {
    return security.key().equals("security")
        && security
            .find("readOnly")
            .filter(flag -> !flag.flag() && flag.key().equals("readOnly"))
            .isPresent();
  }

  private void reviewTool(YamlNode tool) {
    review(tool, OF_TOOL);
    tool.items("parameters").forEach(parameter -> review(parameter, OF_PARAMETER));
    tool.find("security")
        .ifPresent(
            security -> {
              review(security, OF_SECURITY);
              if (!security.flag("readOnly", true) && !allowsWrites(security)) {
                warnings.add(
                    "%s: %s stays read-only. To let it write, spell security and readOnly exactly so."
                        .formatted(security.origin(), tool.key()));
              }
            });
  }

  private void review(YamlNode node, List<String> known) {
    for (YamlNode entry : node.entries()) {
      if (known.stream().anyMatch(entry.key()::equalsIgnoreCase)) {
        continue;
      }
      for (String meant :
          known.stream()
              .filter(key -> isNear(entry.key(), key) && !node.has(key))
              .limit(1)
              .toList()) {
        String problem = "Unknown key \"%s\". Did you mean %s?".formatted(entry.key(), meant);
        if (RESTRICTING.contains(meant)) {
          throw entry.error(problem);
        }
        warnings.add(entry.origin() + ": " + problem + " It is ignored.");
      }
    }
  }

  private static boolean isNear(String written, String known) {
    String letters = written.toLowerCase(Locale.ROOT).replaceAll("[_-]", "");
    return (known.equals("enabled") && letters.matches("disabled?"))
        || new LevenshteinDistance(known.length() < 7 ? 1 : 2)
                .apply(letters, known.toLowerCase(Locale.ROOT).replace("-", ""))
            >= 0;
  }
}
