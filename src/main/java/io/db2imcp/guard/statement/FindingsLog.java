package io.db2imcp.guard.statement;

import io.db2imcp.catalog.NearNames;
import io.db2imcp.guard.statement.Findings.Finding;
import io.db2imcp.guard.statement.Findings.Missing;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.Findings.Violation;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Collects one statement's findings, each once. */
public final class FindingsLog {
  /** Each finding can cost reads of the catalog, so a statement gets only so many. */
  private static final int MOST = 25;

  /** Ends a pass early. Part of the statement is then unjudged, so it must be refused. */
  public static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final String reason;

    public Stop(String reason) {
      this.reason = reason;
    }
  }

  private record Key(Missing.Kind kind, String name) {}

  private final Set<Violation> violations = new LinkedHashSet<>();
  private final Map<Key, Missing> missing = new LinkedHashMap<>();
  private final Consumer<Finding> onNewFinding;

  public FindingsLog(Consumer<Finding> onNewFinding) {
    this.onNewFinding = onNewFinding;
  }

  public void violation(Rule rule, String message) {
    add(new Violation(rule, message));
  }

  /**
   * @param wrong the part of the name to find near names for
   * @param realNames only those that the caller may see
   */
  public void missing(
      Missing.Kind kind, String name, String wrong, Supplier<Collection<String>> realNames) {
    missing(kind, name, () -> NearNames.of(wrong, realNames.get()));
  }

  /**
   * @param meant the names to suggest
   */
  public void missing(Missing.Kind kind, String name, Supplier<List<String>> meant) {
    if (!missing.containsKey(new Key(kind, name))) {
      add(new Missing(kind, name, meant.get()));
    }
  }

  /** Adds a finding, and throws {@link Stop} if the log is then full. */
  public void add(Finding finding) {
    if (finding instanceof Missing name
        ? missing.putIfAbsent(new Key(name.kind(), name.name()), name) == null
        : violations.add((Violation) finding)) {
      onNewFinding.accept(finding);
    }
    if (violations.size() + missing.size() >= MOST) {
      throw new Stop("Checking stopped after " + MOST + " unknown or refused names");
    }
  }

  public Findings findings() {
    return new Findings(List.copyOf(violations), List.copyOf(missing.values()));
  }

  /** The findings so far, and the reason for the stop as one more violation. */
  public Findings findingsAfter(Stop stop) {
    violations.add(new Violation(Rule.SECURITY, stop.reason));
    return findings();
  }
}
