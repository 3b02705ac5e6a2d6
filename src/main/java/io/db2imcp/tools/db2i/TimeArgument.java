package io.db2imcp.tools.db2i;

import io.db2imcp.failure.Failure;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an argument that is a day or a moment in the system's local time. A blank one is null. */
public final class TimeArgument {
  /** Digits after the microseconds, which a TIMESTAMP(12) has, are dropped. */
  private static final Pattern FORM =
      Pattern.compile(
          "((?!0000)\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?)(?:(?<=\\.\\d{6})\\d{1,6})?)?");

  private TimeArgument() {}

  /** A day alone means its start. */
  public static @Nullable LocalDateTime start(String name, @Nullable String given) {
    return parse(name, given, "00:00");
  }

  /** A day alone means its end. */
  public static @Nullable LocalDateTime end(String name, @Nullable String given) {
    return parse(name, given, "23:59:59.999999");
  }

  private static @Nullable LocalDateTime parse(String name, @Nullable String given, String time) {
    if (given == null || given.isBlank()) {
      return null;
    }
    Matcher parts = FORM.matcher(given.strip());
    if (!parts.matches()) {
      throw bad(name);
    }
    try {
      return LocalDateTime.parse(parts.group(1) + "T" + Objects.toString(parts.group(2), time));
    } catch (DateTimeParseException e) {
      throw bad(name);
    }
  }

  private static Failure bad(String name) {
    return Failure.badParams(
        name
            + " must be a real date as YYYY-MM-DD, with an optional HH:MM[:SS[.ffffff]]. It is the"
            + " system's local time, so give no zone.");
  }
}
