package io.db2imcp.impact;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one object that uses the file or program in question.
 *
 * @param source its members, each as LIBRARY/FILE(MEMBER)
 * @param fieldUse null unless a field was asked about
 */
public record Finding(
    Use.User user,
    List<Use> uses,
    @Nullable String language,
    @Nullable String text,
    List<String> source,
    @Nullable FieldUse fieldUse,
    List<SourceLine> lines) {

  /** Whether an object names the field. The most telling answer is first. */
  public enum FieldUse {
    NAMED,
    /** A logical file or an alias that passes the field on. */
    INCLUDED,
    UNKNOWN,
    /** Its whole definition or source was read, and does not hold the name. */
    NOT_NAMED
  }

  public record SourceLine(String member, int line, String text) {}
}
