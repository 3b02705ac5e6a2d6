package io.db2imcp.release;

import com.ibm.as400.access.AS400JDBCDataSource;
import io.db2imcp.cli.Installation;
import io.db2imcp.cli.Launch;
import io.db2imcp.cli.Transport;
import io.db2imcp.config.SettingException;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SystemSettings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a start would make of some settings, as text. Only outcomes of one build are compared, so
 * the classes that hold settings are free to change. Nothing is started and nothing connects.
 */
final class LaunchOutcome {
  static final String REFUSED = "refused: ";

  private static final Installation SOURCES =
      new Installation(
          Path.of("unused"),
          Path.of("liberty").toAbsolutePath(),
          Path.of(
              AS400JDBCDataSource.class
                  .getProtectionDomain()
                  .getCodeSource()
                  .getLocation()
                  .getPath()));

  /** The other properties repeat a setting as it was given, or are random. */
  private static final String DERIVED_PROPERTY =
      "(com\\.ibm|db2i\\.http|otel(?!\\.enabled|\\.sdk))\\..*";

  private static final String DIFFERS_AT_EACH_START = "\\{aes}[^\"]*|@\\p{XDigit}+";

  private LaunchOutcome() {}

  static Launch plan(Map<String, String> given) {
    return Launch.plan(given, SOURCES);
  }

  static String of(Map<String, String> given) {
    try {
      Launch launch = plan(given);
      Settings settings = launch.settings();
      Map<String, String> properties = new TreeMap<>(launch.properties());
      properties.keySet().removeIf(name -> !name.matches(DERIVED_PROPERTY));
      return Arrays.asList(
              settings,
              SystemSettings.read(settings.source(), SystemSettings.DEFAULT_SYSTEM),
              Transport.read(settings.source()),
              properties,
              launch.xml(),
              launch.logFolder(),
              launch.notices())
          .toString()
          .replaceAll(DIFFERS_AT_EACH_START, "");
    } catch (SettingException e) {
      return REFUSED + e.getMessage();
    }
  }
}
