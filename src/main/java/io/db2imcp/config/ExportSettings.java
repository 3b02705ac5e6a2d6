package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where exports are kept, and their limits.
 *
 * @param timeout null for each system's query timeout, zero for none
 * @param requireOwner whether a download needs the credentials of whoever made the export
 * @param givesPaths whether the only client is a program on this machine, which needs no link
 */
public record ExportSettings(
    Path folder,
    int maxRows,
    long maxBytes,
    long folderMaxBytes,
    @Nullable Duration timeout,
    Duration lifetime,
    int maxDownloads,
    int maxConcurrent,
    boolean requireOwner,
    boolean givesPaths) {
  public static final String FOLDER = "EXPORT_DIR";
  public static final String TIMEOUT = "EXPORT_TIMEOUT";
  private static final long PEBIBYTE = 1L << 50;

  /** Empty when exports are off. */
  public static Optional<ExportSettings> read(SettingSource source) {
    if (RunMode.read(source).isCommand() || !source.flag("EXPORT_ENABLED", false)) {
      return Optional.empty();
    }
    String folder = source.required(FOLDER, "EXPORT_ENABLED=true");
    long maxBytes = source.number("EXPORT_MAX_BYTES", 100L << 20, 1024, PEBIBYTE);
    long folderMaxBytes = source.number("EXPORT_DIR_MAX_BYTES", 1L << 30, 1024, PEBIBYTE);
    if (folderMaxBytes < maxBytes) {
      throw SettingSource.invalid(
          "EXPORT_DIR_MAX_BYTES",
          "at least EXPORT_MAX_BYTES (" + maxBytes + ")",
          String.valueOf(folderMaxBytes));
    }
    int timeout = source.integer(TIMEOUT, -1, 0, 86_400);
    return Optional.of(
        new ExportSettings(
            Path.of(folder).toAbsolutePath().normalize(),
            source.integer("EXPORT_MAX_ROWS", 100_000, 1, 10_000_000),
            maxBytes,
            folderMaxBytes,
            timeout < 0 ? null : Duration.ofSeconds(timeout),
            Duration.ofMinutes(source.integer("EXPORT_TTL_MINUTES", 15, 1, 1440)),
            source.integer("EXPORT_MAX_DOWNLOADS", 3, 1, 100),
            source.integer("EXPORT_MAX_CONCURRENT", 2, 1, 100),
            source.flag("EXPORT_REQUIRE_OWNER", false),
            RunMode.read(source) == RunMode.STDIO
                || source.text("MCP_TRANSPORT").filter("stdio"::equalsIgnoreCase).isPresent()));
  }
}
