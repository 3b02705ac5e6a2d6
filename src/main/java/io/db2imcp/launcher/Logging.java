package io.db2imcp.launcher;

import io.db2imcp.config.RunMode;
import io.db2imcp.config.source.SettingSource;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.jspecify.annotations.Nullable;

/** Turns the log settings of mcp-server-db2i and ibmi-mcp-server into Liberty's properties. */
public final class Logging {
  /** The values of LOG_LEVEL, including the syslog names that IBM's server takes. */
  private enum Level {
    DEBUG,
    INFO,
    NOTICE,
    WARN,
    WARNING,
    ERROR,
    CRIT,
    ALERT,
    EMERG,
    FATAL
  }

  private Logging() {}

  static Map<String, String> properties(SettingSource source) {
    Level level = level(source);
    // At INFO, Liberty prints a screenful at each start.
    String console =
        level == Level.DEBUG ? "INFO" : level.compareTo(Level.ERROR) < 0 ? "WARNING" : "ERROR";
    return Map.of(
        "com.ibm.ws.logging.console.log.level",
        console,
        "com.ibm.ws.logging.trace.specification",
        level == Level.DEBUG ? "*=info:io.db2imcp.*=fine" : "*=info");
  }

  /**
   * Shows the application's own INFO lines, which the console hides along with Liberty's. Call it
   * once Liberty runs, since that must be the first to touch java.util.logging.
   */
  public static void showOwnInfo(SettingSource source, PrintStream err) {
    if (level(source) == Level.INFO || level(source) == Level.NOTICE) {
      OwnInfo.APPLICATION.addHandler(new OwnInfo(err));
    }
  }

  private static final class OwnInfo extends StreamHandler {
    /** Held here, since a logger that nothing refers to is dropped with its handlers. */
    static final Logger APPLICATION = Logger.getLogger("io.db2imcp");

    private final PrintStream err;

    OwnInfo(PrintStream err) {
      this.err = err;
    }

    @Override
    public synchronized void publish(LogRecord line) {
      if (line.getLevel().equals(java.util.logging.Level.INFO)) {
        err.println(line.getMessage());
      }
    }
  }

  private static Level level(SettingSource source) {
    return source
        .choice(source.firstSet("LOG_LEVEL", "MCP_LOG_LEVEL"), Level.class)
        .orElse(Level.INFO);
  }

  static @Nullable Path folder(SettingSource source) {
    return RunMode.read(source).isCommand()
        ? null
        : source.text(source.firstSet("LOG_DIR", "LOGS_DIR")).map(Path::of).orElse(null);
  }
}
