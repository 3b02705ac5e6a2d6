package io.db2imcp.definitions;

import io.db2imcp.access.Definitions;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.audit.DefinitionsLoaded;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.definitions.yaml.YamlPaths;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.scheduling.Uptime;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Holds the definitions in force, and replaces them all at once when watched files change. A file
 * that is being rewritten can be valid before it is whole, so a change that protects less comes
 * into force only when the files have been still for a while.
 */
@Singleton
public class CurrentDefinitions implements Definitions.Current {
  private static final Logger LOG = Logger.getLogger(CurrentDefinitions.class.getName());
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);
  private static final String KEPT = "The changed YAML is not loaded, and the last good set stays.";

  private static final Duration STILL_BEFORE_LIFTING = Duration.ofSeconds(10);

  private record Change(DefinitionFiles files, List<String> lifted, Duration seenAt) {}

  private final Instance<Definitions.Check> checks;

  private final AuditLog audit;
  private final Uptime uptime;
  private final FileWatch watch;
  private volatile DefinitionFiles files;

  /**
   * Only the timed task uses the fields below. A half-written file must not make a tool seem new.
   */
  private final Map<String, BusinessTool> earlierTools = new HashMap<>();

  private final Set<String> switchedOff = new HashSet<>();
  private @Nullable Change waiting;

  @Inject
  CurrentDefinitions(
      Settings settings,
      Instance<Definitions.Check> checks,
      AuditLog audit,
      Uptime uptime,
      Scheduler scheduler) {

    this.audit = audit;
    this.uptime = uptime;
    this.checks = checks;
    List<YamlPaths> watched = DefinitionFiles.watched(settings.definitions());
    watch = new FileWatch(watched); // First, so that a change while reading is noticed.
    files = DefinitionFiles.read(settings);
    files.warnings().forEach(LOG::warning);
    rememberTools();
    if (files.policyHash() != null) {
      audit.record(new DefinitionsLoaded(files.policyHash(), List.of()));
    }
    if (!watched.isEmpty()) {
      scheduler.every(LOOK_EVERY, this::reloadIfChanged);
    }
  }

  @Override
  public Definitions get() {
    return files.definitions();
  }

  private void reloadIfChanged() {
    if (watch.hasSettledChange()) {
      waiting = readChange();
    } else if (!watch.isAsReported()) {
      waiting = null;
    }
    Change change = waiting;
    if (change != null
        && (change.lifted().isEmpty() || uptime.hasPassed(STILL_BEFORE_LIFTING, change.seenAt()))
        && isRecorded(change)) {
      waiting = null;
      files = change.files();
      rememberTools();
      files.warnings().forEach(LOG::warning);
      if (change.lifted().isEmpty()) {
        LOG.info("The changed YAML is loaded.");
      } else {
        LOG.warning(
            "The changed YAML is loaded, and may protect less. "
                + String.join(" ", change.lifted()));
      }
    }
  }

  /** Null if the files are not valid. */
  private @Nullable Change readChange() {
    try {
      DefinitionFiles changed = files.reread();
      checks.forEach(check -> check.check(changed.definitions()));
      List<String> lifted =
          new ArrayList<>(LiftedProtection.between(get(), changed.definitions(), earlierTools));
      changed.definitions().business().tools().stream()
          .map(BusinessTool::name)
          .filter(switchedOff::contains)
          .forEach(name -> lifted.add("The tool %s is switched on.".formatted(name)));
      Change change = new Change(changed, lifted, uptime.now());
      if (!lifted.isEmpty()) {
        LOG.info(
            "The changed YAML waits until its files have been still for ten seconds, because it may protect less. "
                + String.join(" ", lifted));
      }
      return change;
    } catch (SettingException e) {
      LOG.warning(KEPT + " " + e.getMessage());
    } catch (RuntimeException e) {
      LOG.log(Level.SEVERE, KEPT, e);
    }
    return null;
  }

  /** While the audit log cannot be written no call is answered, so the change can wait for it. */
  private boolean isRecorded(Change change) {
    String hash = change.files().policyHash();
    return (hash == null && change.lifted().isEmpty())
        || audit.record(new DefinitionsLoaded(hash, change.lifted()));
  }

  private void rememberTools() {
    switchedOff.addAll(files.disabledTools());
    for (BusinessTool tool : get().business().tools()) {
      earlierTools.put(tool.name(), tool);
      switchedOff.remove(tool.name());
    }
  }
}
