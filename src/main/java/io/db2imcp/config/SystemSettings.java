package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import io.db2imcp.sql.Names;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one system.
 *
 * @param queryTimeout zero when there is none
 * @param idleTimeout how long an unused connection may stay open
 * @param connection null for a data source of the operator's own
 */
public record SystemSettings(
    @Nullable String defaultLibrary,
    LibrarySet allowedLibraries,
    Duration queryTimeout,
    Concurrency concurrency,
    Duration idleTimeout,
    @Nullable ConnectionDetails connection) {
  /**
   * How many statements may run at once.
   *
   * @param patience how long a further one waits for its turn
   */
  public record Concurrency(int total, int perCaller, Duration patience) {}

  /** The name of the system that the connection settings make, and that comes first. */
  public static final String DEFAULT_SYSTEM = "default";

  private static final String IBM_TIMEOUT = "MCP_POOL_QUERY_TIMEOUT_MS";

  /** What the names of one system's own settings start with. */
  public static String prefix(String system) {
    return "db2i.system." + system + ".";
  }

  public static SystemSettings read(SettingSource source, String system) {
    String own = prefix(system);
    String schema = source.firstSet(own + "schema", "DB2I_SCHEMA");
    String allowed = source.firstSet(own + "allowed-schemas", "QUERY_ALLOWED_SCHEMAS");
    String total = source.firstSet(own + "max-concurrent", "QUERY_MAX_CONCURRENT");
    boolean signOnOnce =
        RunMode.read(source) == RunMode.DOCTOR && source.raw(own + "max-concurrent").isEmpty();
    return new SystemSettings(
        source.text(schema).map(name -> library(schema, name)).orElse(null),
        LibrarySet.allUnlessListed(
            source.list(allowed).stream().map(name -> library(allowed, name)).toList()),
        timeout(source, source.firstSet(own + "query-timeout", "QUERY_TIMEOUT", IBM_TIMEOUT)),
        new Concurrency(
            signOnOnce ? 1 : source.integer(total, 20, 1, 1000),
            source.integer("QUERY_MAX_CONCURRENT_PER_CALLER", 10, 1, 1000),
            Duration.ofSeconds(source.integer("QUERY_QUEUE_TIMEOUT", 15, 0, 3600))),
        Duration.ofSeconds(source.integer("DB2I_IDLE_TIMEOUT", 600, 3, 86_400)),
        ConnectionDetails.read(source, system).orElse(null));
  }

  /**
   * An unused connection goes through three stages: the server keeps it, it lies in the pool, and
   * it waits for the pool's next clean-up. Each may last this long.
   */
  public Duration idleStage() {
    return Duration.ofSeconds(idleTimeout.toSeconds() / 3);
  }

  private static Duration timeout(SettingSource source, String setting) {
    return setting.equals(IBM_TIMEOUT)
        ? Duration.ofMillis(source.integer(setting, 0, 0, 86_400_000))
        : Duration.ofSeconds(source.integer(setting, 120, 0, 86_400));
  }

  private static String library(String setting, String name) {
    return libraryName(name)
        .orElseThrow(() -> SettingSource.invalid(setting, "made of library names", name));
  }

  /** As the catalog spells it. Empty if the text is not one name. */
  public static Optional<String> libraryName(String text) {
    if (text.matches("\".{1,128}\"")) {
      return Optional.of(Names.unquote(text));
    }
    return Optional.of(text).filter(name -> name.matches("[^\\s\"'*%;,/]{1,128}")).map(Names::fold);
  }
}
