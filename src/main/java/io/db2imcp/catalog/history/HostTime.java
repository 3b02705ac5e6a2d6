package io.db2imcp.catalog.history;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.apache.commons.lang3.StringUtils;

/** Timestamps in the system's local time, to the microsecond. */
public final class HostTime {
  private static final String PATTERN = "uuuu-MM-dd HH:mm:ss.SSSSSS";
  private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern(PATTERN);

  private HostTime() {}

  /** From a timestamp of any precision, as a result gives it. */
  public static LocalDateTime parse(String text) {
    return LocalDateTime.parse(StringUtils.left(text, PATTERN.length()).replace(' ', 'T'));
  }

  /** For a marker, and for callers. */
  public static String text(LocalDateTime time) {
    return FORMAT.format(time);
  }
}
