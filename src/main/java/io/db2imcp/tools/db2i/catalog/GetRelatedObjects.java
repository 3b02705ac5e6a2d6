package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.dependency.RelatedObject;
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
    name = "get_related_objects",
    title = "Get Related Objects",
    description =
        "Lists what depends on a table: views, logical files, indexes, foreign keys, triggers and"
            + " routines. Use it to judge what a change would affect.")
class GetRelatedObjects implements Db2iTool<GetRelatedObjects.Arguments, GetRelatedObjects.Result> {
  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc(Docs.TABLE) @Bounds(min = 1, max = Docs.NAME) String table,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging {}

  public record Row(
      String sqlObjectType,
      @Nullable String schemaName,
      @Nullable String sqlName,
      @Nullable String libraryName,
      @Nullable String systemName,
      @Nullable String objectText) {
    static Row of(RelatedObject related) {
      return new Row(
          related.type(),
          related.schemaName(),
          related.sqlName(),
          related.libraryName(),
          related.systemName(),
          related.text());
    }
  }

  record Result(List<Row> data, int count, boolean truncated) {}

  @Override
  public Result call(Arguments arguments, Call call) {
    List<RelatedObject> all =
        new TableArguments(arguments.schema(), arguments.table())
            .target(call)
            .map(call.lists()::relatedObjects)
            .orElse(List.of());
    Page<RelatedObject> page = arguments.page(call, part -> Page.of(all, part));
    return new Result(page.map(Row::of), page.count(), page.truncated());
  }
}
