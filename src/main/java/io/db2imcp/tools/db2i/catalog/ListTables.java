package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.access.VisibleAnnotations;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = ListTables.NAME,
    title = "List Tables",
    description =
        "Lists a library's tables with their descriptions. table_type is T for a table, P a"
            + " physical file, V a view, L a logical file, A an alias and M a materialized query"
            + " table; all can be queried.")
public class ListTables implements Db2iTool<LibraryArguments, ListTables.Result> {
  public static final String NAME = "list_tables";

  public record Row(
      String tableName,
      String tableType,
      @Nullable String tableText,
      String systemTableName,
      @Doc("Given for a source file, which holds programs and no business data.") @OmitIfNull
          @Nullable Boolean sourceFile,
      @OmitIfNull @Nullable String businessDescription) {
    static Row of(Table table, VisibleAnnotations annotations) {
      return new Row(
          table.name(),
          table.kind().code(),
          table.text(),
          table.systemName(),
          table.source() ? true : null,
          annotations.description(table));
    }
  }

  record Result(List<Row> data, int count, boolean truncated) {}

  @Override
  public Result call(LibraryArguments arguments, Call call) {
    Page<Table> page = arguments.tables(TableKind.ALL, call);
    VisibleAnnotations annotations = call.catalog().annotations();
    return new Result(
        page.map(table -> Row.of(table, annotations)), page.count(), page.truncated());
  }
}
