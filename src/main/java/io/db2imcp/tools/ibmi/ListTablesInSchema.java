package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.query.Queries;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "list_tables_in_schema",
    title = "List Tables in Schema",
    description =
        "Lists a library's tables, views and physical files, with their descriptions and sizes."
            + " Call get_table_columns next for those that you mean to query.")
record ListTablesInSchema(Queries queries)
    implements DiscoveryTool<ListTablesInSchema.Arguments, ListTablesInSchema.Result> {
  private static final List<TableKind> KINDS =
      List.of(TableKind.PHYSICAL_FILE, TableKind.TABLE, TableKind.VIEW);

  record Arguments(
      @Doc("The library, in any case.") @Bounds(min = 1, max = NAME) String schemaName,
      @Doc("A LIKE pattern for the name, in any case, such as CUST%. Default: *ALL.")
          @Bounds(max = NAME)
          @Nullable String tableFilter,
      @Doc(Paging.LIMIT) @Bounds(min = 1, max = Paging.MAX_LIMIT) @Nullable Integer limit,
      @Doc(Paging.OFFSET) @Bounds(min = 0) @Nullable Integer offset) {}

  public record Row(
      @JsonProperty("TABLE_SCHEMA") String schema,
      @JsonProperty("TABLE_NAME") String name,
      @Doc("T table, V view, P physical file.") @JsonProperty("TABLE_TYPE") String type,
      @JsonProperty("TABLE_TEXT") @Nullable String text,
      @Doc("Approximate, 0 without statistics, and null under a row rule.")
          @JsonProperty("NUMBER_ROWS")
          @Nullable Long rows,
      @JsonProperty("COLUMN_COUNT") int columns,
      @JsonProperty("SYSTEM_TABLE_NAME") String systemName) {
    static Row of(Listings.CountedTable counted, Map<Table, Long> rowCounts) {
      Table table = counted.table();
      return new Row(
          table.library().name(),
          table.name(),
          table.kind().code(),
          table.text(),
          rowCounts.get(table),
          counted.columnCount(),
          table.systemName());
    }
  }

  record Result(List<Row> data, @JsonUnwrapped Paging paging) implements IbmResult {
    @Override
    public String text(Notes notes) {
      return paging.headline("tables") + notes.closingWith("Tables", data);
    }
  }

  @Inject
  ListTablesInSchema {}

  @Override
  public Result call(Arguments arguments, Call call) {
    VisibleCatalog catalog = call.catalog();
    String library = catalog.library(arguments.schemaName());
    Page.Request request = Paging.request(arguments.limit(), arguments.offset());
    Page<Listings.CountedTable> page =
        call.lists().tablesByType(library, KINDS, Paging.filter(arguments.tableFilter()), request);
    if (page.rows().isEmpty()) {
      catalog.missingLibrary(library).ifPresent(call::warn);
    }
    Map<Table, Long> rowCounts =
        call.session()
            .confirmed(
                session ->
                    catalog.rowCounts(
                        queries.withAllRowsShown(session, page.map(Listings.CountedTable::table))));
    return new Result(page.map(table -> Row.of(table, rowCounts)), Paging.of(page, request, call));
  }
}
