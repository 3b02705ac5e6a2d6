package io.db2imcp.launcher;

import io.db2imcp.access.issuer.KeyLocation;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.IbmSettings;
import io.db2imcp.config.PrivateAccess;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.config.names.SettingNames;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.definitions.DefinitionFiles;
import io.db2imcp.launcher.connection.ConfiguredSystems;
import io.db2imcp.launcher.connection.ConnectionSettings;
import io.db2imcp.launcher.tls.ServerCertificate;
import io.db2imcp.launcher.tls.TlsStores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the settings ask of Liberty. Making the plan checks them, so a mistake shows before the slow
 * start of Liberty.
 *
 * @param properties system properties, which both Liberty and the application read
 * @param xml the content of launch.xml
 * @param files the key stores that launch.xml refers to, by file name
 * @param certificate null without TLS to callers
 * @param logFolder null to keep Liberty's log files only while it runs
 */
public record LaunchPlan(
    Settings settings,
    Map<String, String> properties,
    String xml,
    Map<String, byte[]> files,
    @Nullable ServerCertificate certificate,
    @Nullable Path logFolder,
    List<String> notices) {

  /** The plan of a server in this mode. Unless that is HTTP, it has a token for the launcher. */
  public static LaunchPlan plan(
      RunMode mode, Map<String, String> given, Installation installation) {
    Map<String, String> settings = new HashMap<>(given);
    if (mode != RunMode.HTTP) {
      settings.put(PrivateAccess.MODE, mode.name());
      settings.put(PrivateAccess.TOKEN, UUID.randomUUID().toString());
      settings.put(PrivateAccess.PORT, String.valueOf(freePort()));
    }
    return plan(settings, installation);
  }

  static LaunchPlan plan(Map<String, String> environment, Installation installation) {
    List<String> misspelt = SettingNames.review(environment);
    SettingSource given = SettingSource.of(environment);
    ConfiguredSystems systems = new ConfiguredSystems(given);
    Map<String, String> properties = new HashMap<>(systems.settings());
    List<String> notices = new ArrayList<>(systems.notices());
    Stream.concat(
            misspelt.stream(), SettingNames.reviewSystems(environment, systems.names()).stream())
        .forEach(warning -> notices.add("Warning: " + warning));
    properties.put(Settings.LAUNCHED, "true");
    if (systems.isDemo()) {
      properties.putAll(DemoSettings.of(given, installation));
      notices.add(DemoSettings.NOTICE);
    }
    properties.keySet().removeIf(name -> given.raw(name).isPresent());
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(properties);
    Settings settings = Settings.read(SettingSource.of(all));
    boolean writes = writes(settings, DefinitionFiles.read(settings));
    properties.putAll(notInProcessEnvironment(environment));

    PasswordCipher cipher = new PasswordCipher();
    LaunchXml xml = new LaunchXml(installation, cipher);
    if (systems.isDemo()) {
      xml.include(Path.of("demo.xml"));
    }
    systems.xml().ifPresent(own -> xml.include(own.file()));
    for (ConnectionSettings system : systems.all()) {
      xml.addSystem(
          system,
          SystemSettings.read(settings.source(), system.system()),
          settings.export().map(ExportSettings::timeout).orElse(null),
          writes);
    }
    if (settings.auth() instanceof AuthSettings.Jwt) {
      requireIssuerKeys(given);
      xml.include(Path.of("jwt.xml"));
    }
    TlsStores stores = new TlsStores(xml, cipher::encrypt);
    ServerCertificate certificate = settings.http().tls() ? ServerCertificate.read(given) : null;
    if (certificate != null) {
      stores.serve(certificate, settings.http().port());
      certificate.expiryWarning(Instant.now()).ifPresent(notices::add);
    }
    List<ConnectionSettings> secure =
        systems.all().stream().filter(system -> system.options().secure()).toList();
    secure.forEach(stores::trust);
    if (settings.auth() instanceof AuthSettings.Jwt || certificate != null || !secure.isEmpty()) {
      xml.include(Path.of("tls.xml"));
    }
    properties.put("db2i.keystore.password", stores.encryptedPassword());
    properties.putAll(MonitoringFeatures.add(given, xml));
    properties.putAll(cipher.keyProperty());
    properties.putAll(Logging.properties(given));
    HttpSettings http = settings.http();
    properties.put("db2i.http.host", http.isWildcard() ? "*" : http.bindAddress());
    properties.put("db2i.http.port", String.valueOf(http.port()));
    return new LaunchPlan(
        settings,
        Map.copyOf(properties),
        xml.text(),
        stores.files(),
        certificate,
        Logging.folder(given),
        notices);
  }

  private static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * What flags and the .env file add, which Liberty and the application would not otherwise see.
   */
  private static Map<String, String> notInProcessEnvironment(Map<String, String> settings) {
    Map<String, String> added = new HashMap<>();
    settings.forEach(
        (name, value) -> {
          if (value.isBlank() && StringUtils.isNotBlank(System.getenv(name))) {
            // A command has blanked it. MicroProfile Config finds a variable by its dotted name
            // too.
            added.put(name, "");
            added.put(SettingSource.dotted(name), "");
          } else if (!value.equals(System.getenv(name)) && !value.isBlank()) {
            added.put(name, value);
            if (name.startsWith("MP_") || name.startsWith("OTEL_")) {
              added.put(SettingSource.dotted(name), value);
            }
          }
        });
    return added;
  }

  /** Whether any tool that is switched on may write. */
  private static boolean writes(Settings settings, DefinitionFiles files) {
    IbmSettings ibm = settings.ibm();
    return settings.endpoints().serves(Vocabulary.IBMI)
        && ((ibm.executeSql() && ibm.access() != IbmSettings.Access.READ)
            || files.definitions().business().tools().stream()
                .anyMatch(
                    tool ->
                        tool.options() instanceof IbmOptions options
                            && !options.security().readOnly()));
  }

  private static void requireIssuerKeys(SettingSource source) {
    String setting = KeyLocation.SETTING;
    if (source.text(setting).isEmpty() && source.text("MP_JWT_VERIFY_PUBLICKEY").isPresent()) {
      return;
    }
    String location = source.required(setting, "MCP_AUTH_MODE=jwt");
    if (KeyLocation.read(source).isEmpty()) {
      throw SettingSource.invalid(setting, "a URL or a readable file", location);
    }
  }

  @Override
  public String toString() {
    return notices.toString();
  }
}
