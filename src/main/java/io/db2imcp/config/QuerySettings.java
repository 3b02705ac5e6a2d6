package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Limits on statements and their results.
 *
 * @param allowedFunctions further functions that callers may use, each {@code NAME} or {@code
 *     LIBRARY.NAME}, in upper case
 * @param maxLobLength characters, or bytes of a BLOB, returned for one value
 * @param resultBudget the most characters of any tool's result or resource
 */
public record QuerySettings(
    int defaultLimit,
    int maxLimit,
    int maxLength,
    boolean parseCheck,
    List<String> allowedFunctions,
    int maxResultBytes,
    int maxLobLength,
    OptionalInt resultBudget) {
  /** A smaller budget would have no room for a result's fixed fields and the advice on its cut. */
  public static final int LEAST_BUDGET = 2000;

  public static final int MOST_BUDGET = 1_000_000_000;

  public static QuerySettings read(SettingSource source) {
    return new QuerySettings(
        source.integer("QUERY_DEFAULT_LIMIT", 1000, 1, 10_000_000),
        source.integer("QUERY_MAX_LIMIT", 10_000, 1, 10_000_000),
        source.integer("QUERY_MAX_LENGTH", 32_768, 1, 2_097_152),
        source.flag("QUERY_PARSE_CHECK", true),
        allowedFunctions(source),
        source.integer("QUERY_MAX_RESULT_BYTES", 4 << 20, 1024, 1 << 30),
        source.integer("QUERY_MAX_LOB_LENGTH", 65_536, 1, 1 << 28),
        source.text("MCP_RESULT_BUDGET").isEmpty()
            ? OptionalInt.empty()
            : OptionalInt.of(source.integer("MCP_RESULT_BUDGET", 0, LEAST_BUDGET, MOST_BUDGET)));
  }

  private static List<String> allowedFunctions(SettingSource source) {
    String form = "[^\\s.*]+(\\.[^\\s.*]+)?";
    return source.list("QUERY_ALLOWED_FUNCTIONS", form, "a list of NAME or LIBRARY.NAME").stream()
        .map(name -> name.toUpperCase(Locale.ROOT))
        .toList();
  }

  /** The rows to return for a caller's {@code limit}. */
  public int rowLimit(@Nullable Integer requested) {
    return Math.min(requested == null ? defaultLimit : requested, maxLimit);
  }
}
