package io.db2imcp.config;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Limits on statements and their results.
 *
 * @param allowedFunctions further functions that callers may use, each {@code NAME} or {@code
 *     LIBRARY.NAME}, in upper case
 * @param maxLobLength characters, or bytes of a BLOB, returned for one value
 */
public record QuerySettings(
    int defaultLimit,
    int maxLimit,
    int maxLength,
    boolean parseCheck,
    List<String> allowedFunctions,
    int maxResultBytes,
    int maxLobLength) {

  public static QuerySettings read(SettingSource source) {
    return new QuerySettings(
        source.integer("QUERY_DEFAULT_LIMIT", 1000, 1, 10_000_000),
        source.integer("QUERY_MAX_LIMIT", 10_000, 1, 10_000_000),
        source.integer("QUERY_MAX_LENGTH", 32_768, 1, 2_097_152),
        source.flag("QUERY_PARSE_CHECK", true),
        allowedFunctions(source),
        source.integer("QUERY_MAX_RESULT_BYTES", 4 << 20, 1024, 1 << 30),
        source.integer("QUERY_MAX_LOB_LENGTH", 65_536, 1, 1 << 28));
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
