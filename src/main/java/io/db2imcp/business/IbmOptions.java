package io.db2imcp.business;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What IBM's YAML format adds to a tool.
 *
 * @param source the name of its {@link IbmSource}
 * @param rowsToFetch null to read all rows, up to the server's cap
 * @param markdown null for JSON text
 * @param annotations as {@code tools/list} gives them, except {@code toolsets}
 * @param runsArgument whether the statement is one marker alone, whose argument is the SQL to run
 * @param defect why every call must fail; the other tools of its file still load
 */
public record IbmOptions(
    String source,
    IbmSecurity security,
    @Nullable Integer rowsToFetch,
    @Nullable Markdown markdown,
    Map<String, @Nullable Object> annotations,
    boolean runsArgument,
    @Nullable String defect)
    implements BusinessTool.Options {

  /** How rows are shown as text. */
  public record Markdown(TableFormat tableFormat, int maxDisplayRows) {}

  /** In lower case, the words in the YAML. */
  public enum TableFormat {
    MARKDOWN,
    ASCII,
    GRID,
    COMPACT
  }
}
