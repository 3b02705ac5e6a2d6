package io.db2imcp.definitions;

import io.db2imcp.access.Definitions;
import io.db2imcp.config.SettingException;
import io.db2imcp.config.Settings;
import io.db2imcp.definitions.yaml.YamlPaths;
import io.db2imcp.scheduling.Scheduler;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Holds the definitions in force, and replaces them all at once when watched files change. */
@Singleton
public class CurrentDefinitions implements Definitions.Current {
  private static final Logger LOG = Logger.getLogger(CurrentDefinitions.class.getName());
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);
  private static final String KEPT = "The changed YAML is not loaded, and the last good set stays.";

  private final Instance<Definitions.Check> checks;
  private final FileWatch watch;
  private volatile DefinitionFiles files;

  @Inject
  CurrentDefinitions(Settings settings, Instance<Definitions.Check> checks, Scheduler scheduler) {
    this.checks = checks;
    List<YamlPaths> watched = DefinitionFiles.watched(settings.definitions());
    watch = new FileWatch(watched); // First, so that a change while reading is noticed.
    files = DefinitionFiles.read(settings);
    files.warnings().forEach(LOG::warning);
    if (!watched.isEmpty()) {
      scheduler.every(LOOK_EVERY, this::reloadIfChanged);
    }
  }

  @Override
  public Definitions get() {
    return files.definitions();
  }

  private void reloadIfChanged() {
    if (!watch.hasSettledChange()) {
      return;
    }
    try {
      DefinitionFiles changed = files.reread();
      checks.forEach(check -> check.check(changed.definitions()));
      files = changed;
      changed.warnings().forEach(LOG::warning);
      LOG.info("The changed YAML is loaded.");
    } catch (SettingException e) {
      LOG.warning(KEPT + " " + e.getMessage());
    } catch (RuntimeException e) {
      LOG.log(Level.SEVERE, KEPT, e);
    }
  }
}
