package io.db2imcp.business;

import java.util.List;
import java.util.function.Predicate;

/**
 * One file's text for the server instructions.
 *
 * @param tools the names of the tools that the same file defines
 */
public record FileInstructions(String text, List<String> tools, Origin origin) {
  /** Advice on tools is of no use to a caller who has none of them. */
  public boolean applyTo(Predicate<String> hasTool) {
    return tools.isEmpty() || tools.stream().anyMatch(hasTool);
  }
}
