package io.db2imcp.business;

import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code security} block of an IBM-format tool. The guard's checks come on top of it. */
public record IbmSecurity(boolean readOnly, int maxQueryLength, List<String> forbiddenKeywords) {
  public static final IbmSecurity DEFAULT = new IbmSecurity(true, 10_000, List.of());

  private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "VALUES");

  /**
   * The rule that a statement breaks, in the opening words that IBM's users match.
   *
   * @throws SqlSyntaxException if the text cannot be split into tokens
   */
  public Optional<String> objection(String sql) {
    if (sql.length() > maxQueryLength) {
      return Optional.of("Query exceeds maximum length of " + maxQueryLength + " characters.");
    }
    Words words = Words.of(sql);
    List<String> found = forbiddenKeywords.stream().filter(words::contain).toList();
    if (!found.isEmpty()) {
      return Optional.of("Forbidden keywords detected: " + String.join(", ", found) + ".");
    }
    return words.list().stream()
        .filter(word -> !word.equals("("))
        .findFirst()
        .filter(first -> readOnly && !QUERY_STARTS.contains(first))
        .map(
            first ->
                "Write operations detected: %s is not a query, and the tool is read-only."
                    .formatted(first));
  }
}
