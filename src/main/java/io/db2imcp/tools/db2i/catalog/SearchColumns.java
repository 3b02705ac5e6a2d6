package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.access.VisibleAnnotations;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Search;
import io.db2imcp.session.VisibleSearch;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "search_columns",
    title = "Search Columns",
    description =
        "Finds columns by name or description, across libraries. Use it to learn which tables hold"
            + " a value, and so how they may join. Give a schema when you can: it is much faster.")
class SearchColumns implements Db2iTool<SearchArguments, SearchColumns.Result> {
  public record Row(
      String schemaName,
      String tableName,
      String columnName,
      String systemColumnName,
      String dataType,
      @Nullable Integer length,
      @Nullable Integer numericScale,
      @Nullable String columnText,
      @OmitIfNull @Nullable String businessDescription) {
    static Row of(Search.Hit hit, VisibleAnnotations annotations) {
      Column column = hit.column();
      return new Row(
          hit.library().name(),
          hit.table(),
          column.name(),
          column.systemName(),
          column.dataType(),
          column.length(),
          column.scale(),
          column.text(),
          annotations
              .of(hit.library(), hit.table(), hit.systemTable())
              .map(annotation -> annotation.describe(column))
              .orElse(null));
    }
  }

  record Result(List<Row> data, int count, boolean truncated, @OmitIfNull @Nullable String hint) {}

  @Override
  public Result call(SearchArguments arguments, Call call) {
    Page<Search.Hit> page = arguments.search(call, VisibleSearch::columns, Search.Hit::has);
    VisibleAnnotations annotations = call.catalog().annotations();
    return new Result(
        page.map(hit -> Row.of(hit, annotations)),
        page.count(),
        page.truncated(),
        arguments.hint(page, call));
  }
}
