package io.db2imcp.impact;

import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.program.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One piece of evidence that an object uses the file or program in question.
 *
 * @param usage such as read, update or call
 * @param through the logical file, view or alias that it names in place of the file
 * @param foundBy which of the searches found it
 */
public record Use(
    User user, List<String> usage, @Nullable String through, String foundBy, Match match) {

  /**
   * An object that uses another.
   *
   * @param type such as VIEW, TRIGGER or PROGRAM
   * @param program the program that it is, or that a trigger runs
   */
  public record User(String library, String name, String type, @Nullable Program program) {
    static User of(Program program) {
      return new User(
          program.library().name(),
          program.name(),
          program.type().name().replace('_', ' '),
          program);
    }
  }

  /** How sure it is that a name means this object, and not one in another library. Surest first. */
  public enum Match {
    EXACT,
    /** The library list decides when the program runs. */
    LIBRARY_LIST,
    /** It was compiled against a namesake in another library, and may still open this one. */
    OTHER_LIBRARY;

    /**
     * @param stated null, or a value such as *LIBL or 1, if the program names no library
     */
    static Match of(@Nullable String stated, Library real) {
      if (stated == null || stated.matches("|1|[*&].*")) {
        return LIBRARY_LIST;
      }
      return real.isNamed(stated) ? EXACT : OTHER_LIBRARY;
    }
  }
}
