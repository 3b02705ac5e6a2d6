package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.catalog.Column;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "get_table_columns",
    title = "Get Table Columns",
    description =
        "Gives the columns of a table, view or file, with their types and descriptions. Call it"
            + " before you write SQL on a table: names on an IBM i are hard to guess.")
class GetTableColumns implements DiscoveryTool<GetTableColumns.Arguments, GetTableColumns.Result> {
  record Arguments(
      @Doc("The library, in any case.") @Bounds(min = 1, max = NAME) String schemaName,
      @Doc("The table, view or file, in any case.") @Bounds(min = 1, max = NAME) String tableName,
      @Doc("The columns to skip, to get the rest of a truncated list.") @Bounds(min = 0)
          @Nullable Integer offset) {}

  public record Row(
      @JsonProperty("COLUMN_NAME") String name,
      @JsonProperty("SYSTEM_COLUMN_NAME") String systemName,
      @JsonProperty("DATA_TYPE") String dataType,
      @JsonProperty("LENGTH") @OmitIfNull @Nullable Integer length,
      @JsonProperty("NUMERIC_SCALE") @OmitIfNull @Nullable Integer scale,
      @JsonProperty("NUMERIC_PRECISION") @OmitIfNull @Nullable Integer precision,
      @JsonProperty("IS_NULLABLE") String nullable,
      @JsonProperty("HAS_DEFAULT") String defaultCode,
      @JsonProperty("COLUMN_DEFAULT") @OmitIfNull @Nullable String defaultValue,
      @JsonProperty("COLUMN_TEXT") @OmitIfNull @Nullable String text,
      @JsonProperty("COLUMN_HEADING") @OmitIfNull @Nullable String heading,
      @JsonProperty("ORDINAL_POSITION") int position,
      @JsonProperty("CCSID") @OmitIfNull @Nullable Integer ccsid,
      @Doc("P if SELECT * leaves it out, else N.") @JsonProperty("HIDDEN") String hidden,
      @JsonProperty("IS_IDENTITY") String identity) {
    static Row of(Column column) {
      return new Row(
          column.name(),
          column.systemName(),
          column.dataType(),
          column.length(),
          column.scale(),
          column.precision(),
          column.nullable() ? "Y" : "N",
          column.defaultCode(),
          column.defaultValue(),
          column.text(),
          column.heading(),
          column.position(),
          column.ccsid(),
          column.hidden() ? "P" : "N",
          column.identity() ? "YES" : "NO");
    }
  }

  record Result(List<Row> data, @JsonProperty("rowCount") int rowCount) implements IbmResult {
    @Override
    public String text(Notes notes) {
      return "Found " + rowCount + " columns.\n" + notes.closingWith("Columns", data);
    }
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    VisibleCatalog catalog = call.catalog();
    List<Row> rows =
        catalog
            .findTable(catalog.library(arguments.schemaName()), arguments.tableName(), call::warn)
            .stream()
            .flatMap(table -> catalog.columns(catalog.target(table)).stream())
            .skip(Objects.requireNonNullElse(arguments.offset(), 0))
            .map(Row::of)
            .toList();
    call.facts().rows(rows.size(), false);
    return new Result(rows, rows.size());
  }
}
