package io.db2imcp.definitions;

import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.access.RowRule;
import io.db2imcp.access.RunAs;
import io.db2imcp.business.TableName;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.config.PolicySettings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.definitions.yaml.YamlNode;
import io.db2imcp.definitions.yaml.YamlPaths;
import io.db2imcp.systems.connection.HostIdentity;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the policy. A key that is written with no value is a mistake, since to leave out {@code
 * systems}, {@code tables}, {@code deny}, {@code tools} or {@code rows} grants more.
 */
final class PolicyFile {
  private static final String ALL = "*";

  private PolicyFile() {}

  static boolean looksLikeOne(YamlNode root) {
    return root.has("roles");
  }

  static Policy read(PolicySettings settings) {
    List<Path> files = paths(settings).files();
    if (files.size() != 1) {
      throw new SettingException(PolicySettings.FILE, "must name one file.");
    }
    YamlNode root = YamlFile.read(files.get(0));
    return new Policy(roles(root), settings.groupsClaim(), runAs(root));
  }

  static YamlPaths paths(PolicySettings settings) {
    return new YamlPaths(PolicySettings.FILE, List.of(settings.file()));
  }

  static List<Role> roles(YamlNode root) {
    root.only("version", "run_as", "roles");
    root.require("version").oneOf(List.of("1"));
    return root.require("roles").entries().stream().map(PolicyFile::role).toList();
  }

  static @Nullable RunAs runAs(YamlNode root) {
    if (!root.has("run_as")) {
      return null;
    }
    // Taken as left out, it would serve everybody under the shared profile.
    for (YamlNode entry : root.entries()) {
      if (entry.isNull() && entry.key().equalsIgnoreCase("run_as")) {
        throw entry.error("run_as needs claim or users.");
      }
    }
    YamlNode node = root.require("run_as").only("claim", "users", "allow_allobj");
    if (!node.has("claim") && !node.has("users")) {
      throw node.error("run_as needs claim or users.");
    }
    Map<String, String> users = new HashMap<>();
    if (node.has("users")) {
      for (YamlNode user : node.require("users").entries()) {
        users.put(
            user.key(),
            HostIdentity.Profile.nameOf(user.text())
                .orElseThrow(() -> user.mustBe("the name of a user profile")));
      }
      if (users.isEmpty()) {
        throw node.error("users lists nobody.");
      }
    }
    String claim = node.has("claim") ? node.require("claim").text() : "sub";
    return new RunAs(claim, Map.copyOf(users), node.flag("allow_allobj", false));
  }

  private static Role role(YamlNode node) {
    if (!node.key().matches("[\\p{L}0-9_.-]{1,64}")) {
      throw node.error("A role's name is up to 64 letters, digits, _, . and -.");
    }
    node.only(
        "groups", "systems", "libraries", "tables", "deny", "functions", "tools", "rows", "unmask");
    for (YamlNode entry : node.entries()) {
      if (entry.isNull()) {
        throw entry.error(entry.key() + " has no value. Give it one, or leave the key out.");
      }
    }

    return new Role(
        node.key(),
        node.require("groups").atLeastOneItem().stream().map(YamlNode::text).toList(),
        listed(node, "systems", YamlNode::text),
        libraries(node.require("libraries")),
        node.find("tables").map(YamlNode::atLeastOneItem).orElse(List.of()).stream()
            .map(item -> YamlNames.tablePattern(item.text(), item))
            .toList(),
        node.items("deny").stream()
            .map(item -> new Role.Denial(YamlNames.tablePattern(item.text(), item), item.origin()))
            .toList(),
        node.items("functions").stream().map(YamlNames::function).toList(),
        listed(node, "tools", tool -> tool.text().toLowerCase(Locale.ROOT)),
        rules(node.entries("rows")),
        node.items("unmask").stream().map(PolicyFile::unmask).toList());
  }

  private static List<Role.Listed> listed(
      YamlNode role, String key, Function<YamlNode, String> name) {
    return role.find(key).map(YamlNode::atLeastOneItem).orElse(List.of()).stream()
        .map(item -> new Role.Listed(name.apply(item), item.origin()))
        .toList();
  }

  private static LibrarySet libraries(YamlNode node) {
    if (!node.isList() && node.text().equals(ALL)) {
      return LibrarySet.ALL;
    }
    List<String> names =
        node.atLeastOneItem().stream()
            .map(item -> item.text().equals(ALL) ? ALL : YamlNames.library(item))
            .toList();
    return names.contains(ALL) ? LibrarySet.ALL : LibrarySet.only(names);
  }

  private static List<RowRule> rules(List<YamlNode> entries) {
    Map<TableName, RowRule> rules = new LinkedHashMap<>();
    for (YamlNode entry : entries) {
      RowRule rule = RowRuleReader.read(entry);
      RowRule first = rules.putIfAbsent(rule.table(), rule);
      if (first != null) {
        throw entry.error(
            "%s already has a rule, on line %d.".formatted(rule.table(), first.origin().line()));
      }
    }
    return List.copyOf(rules.values());
  }

  private static Role.Unmask unmask(YamlNode node) {
    List<String> parts = YamlNames.qualifiedColumnPattern(node);
    return new Role.Unmask(new TableName(parts.get(0), parts.get(1)), parts.get(2), node.origin());
  }
}
