package io.db2imcp.failure;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Db2 message in its parts: the first-level text, and the cause and recovery if it has them. */
public record Db2Message(
    String sqlstate, String text, @Nullable String cause, @Nullable String recovery) {
  private static final int MAX_PART = 1000;

  /** Such as "Cause . . . . . :". The word is translated; the dots are not. */
  private static final Pattern HEADING = Pattern.compile("\\b\\p{L}++(?: ?\\.){2,}+ ?:");

  /** Format controls of IBM i message text, and the codes that Liberty repeats at the end. */
  private static final Pattern NOISE = Pattern.compile("&[NPB]\\b|DSRA0010E: .*");

  /** The driver's own errors have the SQLCODE -99999, and the container's have 0. */
  public static boolean isFromHost(SQLException e) {
    return e.getErrorCode() < 0 && e.getErrorCode() != -99999;
  }

  public static Db2Message of(SQLException e) {
    return parse(
        Objects.requireNonNullElse(e.getSQLState(), "HY000"), String.valueOf(e.getMessage()));
  }

  public static Db2Message parse(String sqlstate, String message) {
    String folded = NOISE.matcher(message).replaceAll(" ").replaceAll("\\s+", " ");
    String[] parts = HEADING.split(folded, 3);
    return new Db2Message(sqlstate, parts[0].strip(), part(parts, 1), part(parts, 2));
  }

  private static @Nullable String part(String[] parts, int index) {
    String part = index < parts.length ? parts[index].strip() : "";
    return part.isEmpty() ? null : part.substring(0, Math.min(part.length(), MAX_PART));
  }

  public String headline() {
    return "[" + sqlstate + "] " + text;
  }
}
