package io.db2imcp.config.names;

import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingSource;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.logging.Logger;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Reads the settings from MicroProfile Config: the environment, Liberty variables and the rest. */
@Dependent
class SettingsProducer {
  private static final Logger LOG = Logger.getLogger(SettingsProducer.class.getName());

  @Produces
  @Singleton
  Settings settings() {
    Config config = ConfigProvider.getConfig();
    // Raw, so that a secret may hold "${".
    Function<String, @Nullable String> exact = name -> config.getConfigValue(name).getRawValue();
    if (new SettingSource(exact).flag(Settings.LAUNCHED, false)) {
      return Settings.read(new SettingSource(exact)); // The launcher has dealt with the spelling.
    }
    Map<String, String> listed = new HashMap<>();
    // From the sources, the highest first, since the Config would expand other programs' variables.
    config
        .getConfigSources()
        .forEach(
            source ->
                source
                    .getProperties()
                    .forEach(
                        (name, value) ->
                            listed.putIfAbsent(name, StringUtils.defaultString(value))));
    Map<String, String> proper = SettingNames.withProperNames(listed);
    SettingNames.review(proper).forEach(LOG::warning);
    return Settings.read(
        new SettingSource(name -> Optional.ofNullable(exact.apply(name)).orElse(proper.get(name))));
  }
}
