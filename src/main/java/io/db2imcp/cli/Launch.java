package io.db2imcp.cli;

import io.db2imcp.business.IbmOptions;
import io.db2imcp.config.AuthSettings;
import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.IbmSettings;
import io.db2imcp.config.SettingException;
import io.db2imcp.config.SettingSource;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.definitions.DefinitionFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the settings ask of Liberty. Planning it checks them, in the first second and not the tenth.
 *
 * @param properties system properties, which both Liberty and the application read
 * @param xml the content of launch.xml
 * @param files what launch.xml names beside itself
 * @param certificate null without TLS to callers
 * @param logFolder null to keep Liberty's log files only while it runs
 */
public record Launch(
    Settings settings,
    Map<String, String> properties,
    String xml,
    Map<String, byte[]> files,
    @Nullable ServerCertificate certificate,
    @Nullable Path logFolder,
    List<String> notices) {

  public static Launch plan(Map<String, String> environment, Installation installation) {
    SettingSource given = SettingSource.of(environment);
    Connections connections = new Connections(given);
    Map<String, String> properties = new HashMap<>(connections.settings());
    List<String> notices = new ArrayList<>(connections.notices());
    properties.put(Settings.LAUNCHED, "true");
    if (connections.isDemo()) {
      properties.putAll(DemoSettings.of(given, installation));
      notices.add(DemoSettings.NOTICE);
    }
    properties.keySet().removeIf(name -> given.raw(name).isPresent());
    Map<String, String> all = new HashMap<>(environment);
    all.putAll(properties);
    Settings settings = Settings.read(SettingSource.of(all));
    boolean writes = writes(settings, DefinitionFiles.read(settings));
    properties.putAll(beyondTheEnvironment(environment));

    PasswordSeal seal = new PasswordSeal();
    LaunchXml xml = new LaunchXml(installation, seal);
    if (connections.isDemo()) {
      xml.include(Path.of("demo.xml"));
    }
    connections.xml().ifPresent(own -> xml.include(own.file()));
    for (ConnectionSettings system : connections.all()) {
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
    TlsStores stores = new TlsStores(xml, seal);
    ServerCertificate certificate = settings.http().tls() ? ServerCertificate.read(given) : null;
    if (certificate != null) {
      stores.serve(certificate, settings.http().port());
      certificate.expiryWarning(Instant.now()).ifPresent(notices::add);
    }
    List<ConnectionSettings> secure =
        connections.all().stream().filter(system -> system.options().secure()).toList();
    secure.forEach(stores::trust);
    if (settings.auth() instanceof AuthSettings.Jwt || certificate != null || !secure.isEmpty()) {
      xml.include(Path.of("tls.xml"));
    }
    properties.put("db2i.keystore.password", stores.sealedPassword());
    properties.putAll(MonitoringFeatures.add(given, xml));
    properties.putAll(seal.keyProperty());
    properties.putAll(Logging.properties(given));
    HttpSettings http = settings.http();
    properties.put("db2i.http.host", http.isWildcard() ? "*" : http.bindAddress());
    properties.put("db2i.http.port", String.valueOf(http.port()));
    return new Launch(
        settings,
        Map.copyOf(properties),
        xml.text(),
        stores.files(),
        certificate,
        Logging.folder(given),
        notices);
  }

  HttpSettings http() {
    return settings.http();
  }

  /**
   * What flags and the .env file add, which Liberty and the application would not otherwise see.
   */
  private static Map<String, String> beyondTheEnvironment(Map<String, String> settings) {
    Map<String, String> added = new HashMap<>();
    settings.forEach(
        (name, value) -> {
          if (!value.equals(System.getenv(name)) && !value.isBlank()) {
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
    String setting = "MP_JWT_VERIFY_PUBLICKEY_LOCATION";
    Optional<String> location = source.text(setting);
    if (location.isEmpty() && source.text("MP_JWT_VERIFY_PUBLICKEY").isEmpty()) {
      throw new SettingException(setting, "is needed with MCP_AUTH_MODE=jwt.");
    }
    if (location.isPresent()
        && !location.get().matches("(https?|file):.*")
        && !Files.isReadable(Path.of(location.get()))) {
      throw SettingSource.invalid(setting, "a URL or a readable file", location.get());
    }
  }

  @Override
  public String toString() {
    return notices.toString();
  }
}
