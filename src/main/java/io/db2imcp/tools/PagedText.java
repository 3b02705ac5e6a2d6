package io.db2imcp.tools;

import io.db2imcp.failure.Failure;
import org.jspecify.annotations.Nullable;

/** A result that is one long text, of a tool whose {@code offset} counts characters. */
public interface PagedText {
  String OFFSET = "Characters to skip, to get the rest of a cut text.";

  String pagedText();

  /** The part of a text that the caller has asked for. */
  static String from(@Nullable Integer offset, String whole, Call call) {
    if (offset == null || offset == 0) {
      return whole;
    }
    if (offset >= whole.length()) {
      throw Failure.badParams(
          "offset is too large: the text has %d characters.".formatted(whole.length()));
    }
    call.warn("The first %d of %d characters are left out.".formatted(offset, whole.length()));
    return whole.substring(offset);
  }
}
