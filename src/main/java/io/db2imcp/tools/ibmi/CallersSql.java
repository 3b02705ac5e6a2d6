package io.db2imcp.tools.ibmi;

import io.db2imcp.config.IbmSettings;
import io.db2imcp.failure.Failure;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Words;
import java.util.List;

/** A caller's statement as a row of words, for the settings that go by spelling alone. */
final class CallersSql {
  private final Words words;

  CallersSql(String sql) {
    words = words(sql);
  }

  private static Words words(String sql) {
    try {
      return Words.of(sql);
    } catch (SqlSyntaxException e) {
      // The guard refuses such text in every mode, and says where it breaks.
      return new Words(List.of());
    }
  }

  boolean startsWith(String keyword) {
    return words.list().size() > 1 && words.list().get(0).equals(keyword);
  }

  /**
   * @param readOnly the list of functions binds only a tool that cannot write
   * @throws Failure if the statement holds anything on the operator's two lists
   */
  void requireNothingForbidden(IbmSettings settings, boolean readOnly) {
    refuse(
        "Forbidden keywords detected: ",
        settings.forbiddenKeywords().stream().filter(words::match).toList());
    if (readOnly) {
      refuse(
          ExecuteSql.WRITE_REFUSED,
          settings.forbiddenFunctions().stream()
              // A call need not name its library, so that of an entry cannot narrow it.
              .filter(entry -> words.match(entry.substring(entry.lastIndexOf('.') + 1) + " ("))
              .map(
                  entry ->
                      "The function "
                          + entry
                          + " is forbidden (IBMI_EXECUTE_SQL_FORBIDDEN_FUNCTIONS)")
              .toList());
    }
  }

  private static void refuse(String prefix, List<String> violations) {
    if (!violations.isEmpty()) {
      throw Failure.refusal(Failure.Kind.SECURITY_VALIDATION, prefix, violations);
    }
  }
}
