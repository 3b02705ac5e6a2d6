package io.db2imcp.launcher.connection;

import io.db2imcp.business.IbmSource;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.definitions.IbmFiles;
import io.db2imcp.definitions.SourceConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The systems that the settings, a profiles file and the sources of IBM-format tools ask for. */
public final class ConfiguredSystems {
  private static final String SKIP_TLS_CHECKS = "DB2i_IGNORE_UNAUTHORIZED";

  private final SettingSource given;
  private final Optional<SystemsXml> xml;
  private final Map<String, ConnectionSettings> byName = new LinkedHashMap<>();
  private final Map<String, String> settings = new HashMap<>();
  private final List<String> notices = new ArrayList<>();

  public ConfiguredSystems(SettingSource given) {
    this.given = given;
    xml = given.text(SystemsXml.SETTING).map(Path::of).map(SystemsXml::read);
    xml.ifPresent(
        file -> file.hosts().forEach((name, host) -> settings.put(own(name, "host"), host)));
    Optional<ProfilesFile> profiles =
        given.text("DB2I_PROFILES").map(file -> ProfilesFile.read(Path.of(file), given));
    if (profiles.isPresent()) {
      profiles.get().connections().forEach(this::add);
      settings.putAll(profiles.get().settings());
      notices.addAll(profiles.get().notices());
    } else {
      ConnectionSettings.read(given)
          .map(system -> withHostNameCheck(system, null))
          .ifPresent(this::add);
    }
    IbmFiles.read(given).sources().forEach(this::addUnlessMatched);
    byName.values().forEach(this::addDefaultsAndNotices);
  }

  public boolean isDemo() {
    return byName.isEmpty() && xml.isEmpty();
  }

  /** The names of all systems, sorted. */
  public List<String> names() {
    return isDemo()
        ? List.of("demo")
        : Stream.concat(
                byName.keySet().stream(),
                xml.stream().flatMap(file -> file.hosts().keySet().stream()))
            .sorted()
            .toList();
  }

  public Optional<SystemsXml> xml() {
    return xml;
  }

  /** The systems for which the launcher makes a data source: all but those of DB2I_SYSTEMS_XML. */
  public List<ConnectionSettings> all() {
    return List.copyOf(byName.values());
  }

  /** Settings that the files imply, such as a system's schema. One that the operator sets wins. */
  public Map<String, String> settings() {
    return settings;
  }

  public List<String> notices() {
    return notices;
  }

  private void add(ConnectionSettings system) {
    byName.put(system.system(), system);
    settings.putAll(system.details().asSettings(system.system()));
  }

  private void addUnlessMatched(SourceConnection connection) {
    IbmSource source = connection.source();
    boolean named =
        byName.containsKey(source.name())
            || xml.filter(file -> file.hosts().containsKey(source.name())).isPresent();
    if (named || source.meansDefaultSystem() || (isDemo() && source.name().equals("demo"))) {
      return;
    }
    JdbcOptions options =
        JdbcOptions.of(source.origin() + ": jdbc-options", connection.jdbcOptions());
    Optional<ConnectionSettings> sameHost =
        byName.values().stream()
            .filter(system -> system.host().equalsIgnoreCase(source.host()))
            .findFirst();
    if (sameHost.isPresent()) {
      share(sameHost.get(), connection, options);
    } else if (xml.stream()
        .flatMap(file -> file.hosts().values().stream())
        .noneMatch(source.host()::equalsIgnoreCase)) {
      addSource(connection, options);
    }
  }

  /** The source's options fill in what the system's own leave open. */
  private void share(ConnectionSettings system, SourceConnection source, JdbcOptions options) {
    JdbcOptions merged = system.options().over(options);
    add(system.with(merged));
    if (!system.user().equalsIgnoreCase(source.user())
        || !merged.values().entrySet().containsAll(options.values().entrySet())) {
      notices.add(
          "Warning: source %s runs on system %s, whose user or JDBC options differ from its own. To keep them apart, give it a system of its name in DB2I_PROFILES."
              .formatted(source.source().name(), system));
    }
  }

  private void addSource(SourceConnection connection, JdbcOptions options) {
    IbmSource source = connection.source();
    // To sign on with "${NAME}" for a password would count against the profile.
    if (Stream.of(source.host(), connection.user(), connection.password())
        .anyMatch(value -> value.matches("\\$\\{\\w+}|\\s*"))) {
      notices.add(
          "Warning: %s: source %s is not connected, since its host, user or password is empty or names a variable that is not set."
              .formatted(source.origin(), source.name()));
      return;
    }
    if (!source.name().matches(ConnectionSettings.SYSTEM_NAME)
        || !source.host().matches(ConnectionSettings.HOST)) {
      throw source
          .origin()
          .error("A source needs a name of letters, digits, _ or -, and a host with no port.");
    }
    JdbcOptions all = JdbcOptions.read(given).over(options);
    ConnectionSettings system =
        new ConnectionSettings(
            source.name(), source.host(), connection.user(), connection.password(), null, all);
    add(withHostNameCheck(system, connection.ignoreUnauthorized()));
  }

  private ConnectionSettings withHostNameCheck(
      ConnectionSettings system, @Nullable Boolean skipChecks) {
    return system.options().secure()
            && (skipChecks == null ? given.flag(SKIP_TLS_CHECKS, false) : skipChecks)
        ? system.with(system.options().over(JdbcOptions.ANY_HOST_NAME))
        : system;
  }

  private void addDefaultsAndNotices(ConnectionSettings system) {
    JdbcOptions options = system.options();
    if (given.text("DB2I_SCHEMA").isEmpty()) {
      options
          .firstLibrary()
          .ifPresent(library -> settings.putIfAbsent(own(system.system(), "schema"), library));
    }
    String notice = "System %s has access=%s, from its JDBC options.";
    options.access().ifPresent(access -> notices.add(notice.formatted(system, access)));
    if (!options.secure() && !HttpSettings.isLoopback(system.host())) {
      notices.add(
          "Warning: system %s is reached without TLS. Add secure=true to its JDBC options."
              .formatted(system));
    } else if (options.secure() && !options.checksHostName()) {
      notices.add(
          "Warning: the host name in the certificate of system %s is not checked (%s, ignore-unauthorized or verify hostname=false). Its issuer must still be trusted."
              .formatted(system, SKIP_TLS_CHECKS));
    }
  }

  private static String own(String system, String setting) {
    return SystemSettings.prefix(system) + setting;
  }
}
