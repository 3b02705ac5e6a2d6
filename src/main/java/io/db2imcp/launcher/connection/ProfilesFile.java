package io.db2imcp.launcher.connection;

import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.config.source.TextFile;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.definitions.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The file that DB2I_PROFILES names, in mcp-server-db2i's format.
 *
 * @param settings what the profiles say besides how to connect, as per-system settings
 */
record ProfilesFile(
    List<ConnectionSettings> connections, Map<String, String> settings, List<String> notices) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_]\\w*)}");

  static ProfilesFile read(Path file, SettingSource variables) {
    List<ConnectionSettings> connections = new ArrayList<>();
    Map<String, String> settings = new HashMap<>();
    List<String> notices = new ArrayList<>();
    for (YamlNode profile :
        YamlFile.read(file).only("profiles").require("profiles").atLeastOneItem()) {
      profile.only(
          "name",
          "host",
          "username",
          "usernameFile",
          "password",
          "passwordFile",
          "schema",
          "allowedSchemas",
          "queryTimeout",
          "jdbcOptions",
          "driver",
          "odbcOptions",
          "mapepireOptions",
          "label");
      ConnectionSettings connection = connection(profile, variables);
      if (connections.stream()
          .anyMatch(other -> other.system().equalsIgnoreCase(connection.system()))) {
        throw profile.error("Another profile is named " + connection.system() + ".");
      }
      connections.add(connection);
      for (String key : List.of("odbcOptions", "mapepireOptions")) {
        String warning =
            "Warning: %s: %s has no effect. Move TLS, the libraries and the IASP to jdbcOptions.";
        profile.find(key).ifPresent(unused -> notices.add(warning.formatted(unused.origin(), key)));
      }
      String own = SystemSettings.prefix(connection.system());
      profile.find("schema").ifPresent(schema -> settings.put(own + "schema", schema.text()));
      profile.find("label").ifPresent(label -> settings.put(own + "label", label.text()));
      profile
          .find("queryTimeout")
          .ifPresent(limit -> settings.put(own + "query-timeout", "" + limit.integer(0, 86_400)));
      // With no value it must be an error: left out, it would mean every library.
      if (profile.has("allowedSchemas")) {
        List<YamlNode> allowed = profile.require("allowedSchemas").atLeastOneItem();
        settings.put(own + "allowed-schemas", YamlNode.joined(allowed));
      }
    }
    settings.put("DB2I_DEFAULT_SYSTEM", connections.get(0).system());
    return new ProfilesFile(connections, settings, notices);
  }

  private static ConnectionSettings connection(YamlNode profile, SettingSource variables) {
    YamlNode name = profile.require("name");
    if (!name.text().matches(ConnectionSettings.SYSTEM_NAME)) {
      throw name.mustBe("1 to 64 letters, digits, _ or -");
    }
    YamlNode host = profile.require("host");
    if (!host.text().matches(ConnectionSettings.HOST)) {
      throw host.mustBe("a host name or address, with no port");
    }
    YamlNode password = profile.find("password").orElse(null);
    if (password != null && !VARIABLE.matcher(password.text()).matches()) {
      throw password.mustBe("\"${VARIABLE}\", so that the file holds no secret");
    }
    String user = credential(profile, "username", variables).strip();
    String secret = credential(profile, "password", variables);
    String options = Objects.requireNonNullElse(profile.optionalText("jdbcOptions"), "");
    JdbcOptions parsed = JdbcOptions.parse(profile.origin() + ": jdbcOptions", options);
    Path file =
        profile.find("passwordFile").map(path -> Path.of(value(path, variables))).orElse(null);
    return new ConnectionSettings(name.text(), host.text(), user, secret, file, parsed);
  }

  private static String credential(YamlNode profile, String key, SettingSource variables) {
    YamlNode file = profile.find(key + "File").orElse(null);
    return file == null
        ? value(profile.require(key), variables)
        : TextFile.firstLine(file.origin() + ": " + file.key(), Path.of(value(file, variables)));
  }

  private static String value(YamlNode node, SettingSource variables) {
    Matcher variable = VARIABLE.matcher(node.text());
    return variable.matches()
        ? variables
            .raw(variable.group(1))
            .orElseThrow(() -> node.error("The variable " + variable.group(1) + " is not set."))
        : node.text();
  }
}
