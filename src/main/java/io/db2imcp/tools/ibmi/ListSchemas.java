package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.Page;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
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
            + " know where the data is, then call list_tables_in_schema.")
class ListSchemas implements DiscoveryTool<ListSchemas.Arguments, ListSchemas.Result> {
  record Arguments(
      @Doc("A LIKE pattern for the name, in any case, such as SAL%.") @Bounds(max = NAME)
          @Nullable String filter,
      @Doc("Whether to list names that start with Q or SYS. Default: false.")
          @Nullable Boolean includeSystem,
      @Doc(Paging.LIMIT) @Bounds(min = 1, max = Paging.MAX_LIMIT) @Nullable Integer limit,
      @Doc(Paging.OFFSET) @Bounds(min = 0) @Nullable Integer offset) {}

  public record Row(
      @JsonProperty("SCHEMA_NAME") String name,
      @JsonProperty("SCHEMA_TEXT") @Nullable String text,
      @JsonProperty("SYSTEM_SCHEMA_NAME") String systemName,
      @Doc("In bytes, without the objects in the library.") @JsonProperty("SCHEMA_SIZE")
          @Nullable Long size) {
    static Row of(Listings.SizedSchema sized) {
      Library library = sized.schema().library();
      return new Row(library.name(), sized.schema().text(), library.systemName(), sized.bytes());
    }
  }

  record Result(List<Row> data, @JsonUnwrapped Paging paging) implements IbmResult {
    @Override
    public String text(Notes notes) {
      return paging.headline("schemas") + notes.closingWith("Schemas", data);
    }
  }

  @Override
  public Result call(Arguments arguments, Call call) {

    Page.Request request = Paging.request(arguments.limit(), arguments.offset());
    Page<Listings.SizedSchema> page =
        call.lists()
            .sizedSchemas(
                Paging.filter(arguments.filter()),
                Boolean.TRUE.equals(arguments.includeSystem()),
                request);
    return new Result(page.map(Row::of), Paging.of(page, request, call));
  }
}
