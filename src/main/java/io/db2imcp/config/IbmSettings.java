package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.util.List;
import java.util.Locale;

/**
 * The switches of IBM's vocabulary.
 *
 * @param discovery whether the five tools that explore the catalog are on
 * @param access what {@code execute_sql} may do
 * @param forbiddenFunctions patterns, in which {@code *} is any text
 * @param maxRows the most rows of a result that is read to its end
 */
public record IbmSettings(
    boolean discovery,
    boolean executeSql,
    Access access,
    List<String> forbiddenFunctions,
    List<String> forbiddenKeywords,
    int maxRows) {

  /** The values of {@code IBMI_EXECUTE_SQL_ACCESS}. */
  public enum Access {
    READ,
    READ_CALL,
    WRITE
  }

  static IbmSettings read(SettingSource source) {
    List<String> functions = source.list("IBMI_EXECUTE_SQL_FORBIDDEN_FUNCTIONS");
    return new IbmSettings(
        source.flag("IBMI_ENABLE_DEFAULT_TOOLS", false),
        source.flag("IBMI_ENABLE_EXECUTE_SQL", false),
        access(source),
        functions.isEmpty() ? List.of("QCMDEXC") : functions,
        source.list("IBMI_EXECUTE_SQL_FORBIDDEN_KEYWORDS"),
        source.integer("IBMI_PAGINATION_MAX_ROWS", 30_000, 1, 10_000_000));
  }

  private static Access access(SettingSource source) {
    String setting = "IBMI_EXECUTE_SQL_ACCESS";
    boolean readOnly = source.flag("IBMI_EXECUTE_SQL_READONLY", true);
    String value = source.text(setting).orElse(readOnly ? "read" : "write");
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "read" -> Access.READ;
      case "read-call" -> Access.READ_CALL;
      case "write" -> Access.WRITE;
      default -> throw SettingSource.invalid(setting, "read, read-call or write", value);
    };
  }
}
