package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "list_views",
    title = "List Views",
    description =
        "Lists a library's SQL views with their descriptions. DDS logical files are not among them.")
class ListViews implements Db2iTool<LibraryArguments, ListViews.Result> {
  public record Row(String viewName, @Nullable String viewText) {}

  record Result(List<Row> data, int count, boolean truncated) {}

  @Override
  public Result call(LibraryArguments arguments, Call call) {
    Page<Table> page = arguments.tables(List.of(TableKind.VIEW), call);
    return new Result(
        page.map(view -> new Row(view.name(), view.text())), page.count(), page.truncated());
  }
}
