package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the audit trail goes, and how much of a statement it holds.
 *
 * @param file null for standard error
 * @param maxBytes the size at which the file is rotated; zero for never
 * @param key null for hashes that anyone can compute
 */
public record AuditSettings(
    boolean enabled,
    @Nullable Path file,
    SqlDetail sql,
    boolean params,
    @Nullable String build,
    long maxBytes,
    @Nullable AuditKey key) {

  /** The values of {@code MCP_AUDIT_SQL}. */
  public enum SqlDetail {
    HASH,
    FULL
  }

  public static AuditSettings read(SettingSource source) {
    String destination = source.text("MCP_AUDIT_LOG").orElse("stderr");
    boolean off = RunMode.read(source).isCommand() || destination.matches("(?i)off|false|0");
    String build =
        source
            .text("MCP_BUILD_ID", "[\\w.+-]{1,64}", "1 to 64 letters, digits or ._+-")
            .orElse(null);
    return new AuditSettings(
        !off,
        off || destination.equalsIgnoreCase("stderr") ? null : Path.of(destination),
        source.choice("MCP_AUDIT_SQL", SqlDetail.class).orElse(SqlDetail.HASH),
        source.flag("MCP_AUDIT_PARAMS", false),
        build,
        source.number("MCP_AUDIT_MAX_BYTES", 100L << 20, 0, 1L << 50),
        AuditKey.read(source).orElse(null));
  }
}
