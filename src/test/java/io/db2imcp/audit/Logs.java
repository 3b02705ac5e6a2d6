package io.db2imcp.audit;

import io.db2imcp.access.Caller;
import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.scheduling.Scheduler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes audit logs with the real writer, and no container. */
public final class Logs {
  public static final String KEY = "a key for tests, of 32 characters or more";

  private Logs() {}

  /**
   * @param more further settings, as names and values
   */
  static AuditLog open(Path file, String... more) {
    Map<String, String> settings =
        new HashMap<>(Map.of("MCP_AUTH_MODE", "none", "MCP_AUDIT_LOG", file.toString()));
    for (int i = 0; i < more.length; i += 2) {
      settings.put(more[i], more[i + 1]);
    }
    return new AuditLog(Settings.read(SettingSource.of(settings)), new Scheduler());
  }

  static void call(AuditLog log, String identity, ColumnRead... columns) {
    CallFacts facts = new CallFacts();
    facts.system("demo");
    facts.statement("VALUES 1", List.of());
    facts.rows(7, false);
    facts.roles(List.of("sales_rep"));
    List.of(columns).forEach(facts::read);
    log.record(
        new AuditedCall(
            "execute_query",
            new Caller(identity, identity, "u-17"),
            null,
            null,
            Map.of(),
            facts,
            Duration.ZERO,
            null));
  }

  /** One run of a server: so many calls, then the record of its shutdown. */
  public static Path run(Path file, int calls, String... settings) {
    AuditLog log = open(file, settings);
    for (int i = 0; i < calls; i++) {
      call(log, "Zoë");
    }
    log.close();
    return file;
  }

  /** One run of a server, with a call whose columns are not known. */
  public static void runUnfollowed(Path file, String identity) {
    AuditLog log = open(file);
    CallFacts facts = new CallFacts();
    facts.columnsIncomplete();
    log.record(
        new AuditedCall(
            "execute_query",
            new Caller(identity, identity),
            null,
            null,
            Map.of(),
            facts,
            Duration.ZERO,
            null));
    log.close();
  }

  public static Verification verify(Path... files) throws IOException {
    return Verifier.verify(
        List.of(files), new Verifier.Options(List.of(), List.of(), false, false));
  }

  /** As a shell's * finds them: without the hidden head files. */
  public static Path[] in(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> !file.getFileName().toString().startsWith("."))
          .sorted()
          .toArray(Path[]::new);
    }
  }
}
