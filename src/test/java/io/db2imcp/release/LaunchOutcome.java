package io.db2imcp.release;

import io.db2imcp.cli.Run;
import io.db2imcp.config.RunMode;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.launcher.LaunchPlan;
import io.db2imcp.launcher.Transport;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a start would make of some settings, as text. Only outcomes of one build are compared, so
 * the classes that hold settings are free to change. Nothing is started and nothing connects.
 */
final class LaunchOutcome {
  static final String REFUSED = "refused: ";

  /** The other properties repeat a setting as it was given, or are random. */
  private static final String DERIVED_PROPERTY =
      "(com\\.ibm|db2i\\.http|otel(?!\\.enabled|\\.sdk))\\..*";

  private static final String DIFFERS_AT_EACH_START = "\\{aes}[^\"]*|@\\p{XDigit}+";

  private LaunchOutcome() {}

  static LaunchPlan plan(Map<String, String> given) {
    return LaunchPlan.plan(RunMode.HTTP, given, Run.SOURCES);
  }

  static String of(Map<String, String> given) {
    try {
      LaunchPlan launch = plan(given);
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
