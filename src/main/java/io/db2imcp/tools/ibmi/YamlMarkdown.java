package io.db2imcp.tools.ibmi;

import io.db2imcp.business.IbmOptions;
import io.db2imcp.json.Json;
import io.db2imcp.tools.ibmi.YamlResult.Column;
import io.db2imcp.tools.ibmi.YamlResult.Metadata;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text of a result under {@code responseFormat: markdown}. */
final class YamlMarkdown {
  private static final int MAX_STATEMENT = 500;
  private static final int MAX_PARAMETER = 100;
  private static final int MAX_CELL = 50;
  private static final String CUT = "...";

  private final List<String> blocks = new ArrayList<>();
  private final List<Map<String, @Nullable Object>> rows;
  private final Metadata about;

  private YamlMarkdown(YamlResult result) {
    rows = result.data();
    about = result.metadata();
  }

  static String of(YamlResult result, IbmOptions.Markdown style) {
    YamlMarkdown page = new YamlMarkdown(result);
    page.heading();
    if (page.rows.isEmpty()) {
      page.noRows();
    } else {
      page.results(style);
    }
    return String.join("\n\n", page.blocks);
  }

  private void heading() {
    blocks.add("## " + about.toolName());
    blocks.add("> [!TIP]\n> The statement ran successfully.");
    blocks.add(
        "Found **%d %s** in the database."
            .formatted(rows.size(), rows.size() == 1 ? "row" : "rows"));
    if (about.warnings() != null) {
      about.warnings().forEach(warning -> blocks.add("> [!WARNING]\n> " + warning));
    }
    blocks.add("### SQL Statement");
    blocks.add("```sql\n" + cut(about.sqlStatement(), MAX_STATEMENT) + "\n```");
    if (!about.parameters().isEmpty()) {
      blocks.add("### Parameters");
      bullets(
          about.parameters().entrySet().stream()
              .map(
                  given ->
                      "`%s`: %s"
                          .formatted(
                              given.getKey(),
                              cut(Json.MAPPER.writeValueAsString(given.getValue()), MAX_PARAMETER)))
              .toList());
    }
  }

  private void noRows() {
    String none =
        about.truncated() ? "Rows exist, but none is shown." : "The statement returned no rows.";
    blocks.add(about.affectedRows() == null ? none : "Rows affected: " + about.affectedRows());
    blocks.add("### Execution Summary");
    bullets(List.of(executionTime(), parametersProcessed()));
  }

  private void results(IbmOptions.Markdown style) {
    int shown = Math.min(rows.size(), style.maxDisplayRows());
    if (shown < rows.size()) {
      blocks.add(
          "> [!NOTE]\n> Showing %d of %d rows. %d rows omitted."
              .formatted(shown, rows.size(), rows.size() - shown));
    }
    List<Column> columns = about.columns();
    List<List<String>> lines = new ArrayList<>();
    lines.add(columns.stream().map(column -> column.label() + " (" + column.type() + ")").toList());
    for (Map<String, @Nullable Object> row : rows.subList(0, shown)) {
      lines.add(columns.stream().map(column -> cell(row.get(column.name()))).toList());
    }
    blocks.add("### Results");
    blocks.add(TextTable.of(lines, style.tableFormat()));
    blocks.add("### Summary");
    List<String> summary = new ArrayList<>();
    summary.add("Total rows: " + rows.size());
    summary.add("Columns: " + columns.size());
    summary.add(executionTime());
    Map<String, Integer> nullCounts = nullCounts();
    String nulls =
        columns.stream()
            .map(Column::name)
            .filter(nullCounts::containsKey)
            .map(name -> name + " (" + nullCounts.get(name) + ")")
            .collect(Collectors.joining(", "));
    if (!nulls.isEmpty()) {
      summary.add("NULL values: " + nulls);
    }
    summary.add(parametersProcessed());
    bullets(summary);
  }

  private Map<String, Integer> nullCounts() {
    Map<String, Integer> counts = new HashMap<>();
    for (Map<String, @Nullable Object> row : rows) {
      row.forEach(
          (name, value) -> {
            if (value == null) {
              counts.merge(name, 1, Integer::sum);
            }
          });
    }
    return counts;
  }

  private String executionTime() {
    return "Execution time: " + about.executionTime() + "ms";
  }

  private String parametersProcessed() {
    return "Parameters processed: " + about.parameterCount();
  }

  private void bullets(List<String> items) {
    blocks.add("- " + String.join("\n- ", items));
  }

  private static String cell(@Nullable Object value) {
    if (value == null) {
      return "-";
    }
    return cut(
        value instanceof BigDecimal number ? Json.plain(number) : value.toString(), MAX_CELL);
  }

  private static String cut(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - CUT.length())) + CUT;
  }
}
