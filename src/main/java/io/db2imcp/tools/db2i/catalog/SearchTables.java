package io.db2imcp.tools.db2i.catalog;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.access.VisibleAnnotations;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Search;
import io.db2imcp.catalog.Table;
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
    name = "search_tables",
    title = "Search Tables",
    description =
        "Finds tables, views and files by name or description, across libraries. Old files have"
            + " short names, so try a word of the description, such as INVOICE.")
class SearchTables implements Db2iTool<SearchArguments, SearchTables.Result> {
  public record Row(String schemaName, @JsonUnwrapped ListTables.Row table) {}

  record Result(List<Row> data, int count, boolean truncated, @OmitIfNull @Nullable String hint) {}

  @Override
  public Result call(SearchArguments arguments, Call call) {
    Page<Table> page = arguments.search(call, VisibleSearch::tables, Search::has);
    VisibleAnnotations annotations = call.catalog().annotations();
    return new Result(
        page.map(table -> new Row(table.library().name(), ListTables.Row.of(table, annotations))),
        page.count(),
        page.truncated(),
        arguments.hint(page, call));
  }
}
