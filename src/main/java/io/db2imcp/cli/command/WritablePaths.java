package io.db2imcp.cli.command;

import io.db2imcp.admin.Check;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a start could open the audit log and the export folder. It only looks, since a running
 * server may hold them, and one that runs as another user must be the one to make them.
 */
final class WritablePaths {
  private WritablePaths() {}

  /** A failed check for each of the two that cannot be written. */
  static List<Check> faults(Settings settings) {
    List<Check> faults = new ArrayList<>();
    Path log = settings.audit().file();
    if (log != null && !canHoldLog(log.toAbsolutePath())) {
      faults.add(
          Check.fail(
              "audit log",
              "Set MCP_AUDIT_LOG to a file in a folder that exists and that this user can write.",
              log.toString()));
    }
    Path exports = settings.export().map(ExportSettings::folder).orElse(null);
    if (exports != null && !canHoldExports(exports)) {
      faults.add(
          Check.fail(
              "export folder",
              "Set EXPORT_DIR to a folder that this user can make or write, and not to a link.",
              exports.toString()));
    }
    return faults;
  }

  private static boolean canHoldLog(Path file) {
    if (!Files.exists(file)) {
      return isWritableFolder(file.getParent());
    }
    return !Files.isDirectory(file)
        && Files.isWritable(file)
        && (AuditLog.isStream(file) || isWritableFolder(file.getParent()));
  }

  private static boolean canHoldExports(Path folder) {
    Path nearest = folder;
    while (nearest != null && !Files.exists(nearest)) {
      nearest = nearest.getParent();
    }
    return !Files.isSymbolicLink(folder) && isWritableFolder(nearest);
  }

  private static boolean isWritableFolder(@Nullable Path folder) {
    return folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
  }
}
