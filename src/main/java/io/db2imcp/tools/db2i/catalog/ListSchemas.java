package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "list_schemas",
    title = "List Schemas",
    description =
        "Lists the libraries (schemas) that you may read on the IBM i. Start here when you do not"
            + " know where the data is.")
class ListSchemas implements Db2iTool<ListSchemas.Arguments, ListSchemas.Result> {
  record Arguments(
      @Doc(Docs.FILTER) @Bounds(max = Docs.NAME) @Nullable String filter,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging {}

  public record Row(String schemaName, @Nullable String schemaText, String systemSchemaName) {
    static Row of(Listings.Schema schema) {
      return new Row(schema.library().name(), schema.text(), schema.library().systemName());
    }
  }

  record Result(List<Row> data, int count, boolean truncated) {}

  @Override
  public Result call(Arguments arguments, Call call) {

    NameFilter filter = NameFilter.parse(arguments.filter());
    Page<Listings.Schema> page = arguments.page(call, part -> call.lists().schemas(filter, part));
    return new Result(page.map(Row::of), page.count(), page.truncated());
  }
}
