package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.index.AccessPath;
import io.db2imcp.catalog.index.KeyColumn;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "list_indexes",
    title = "List Indexes",
    description =
        "Lists the SQL indexes and keyed logical files over a table, and a physical file's own key."
            + " Primary, unique and foreign keys are indexed too, and are listed as constraints.")
class ListIndexes implements Db2iTool<TableListArguments, ListIndexes.Result> {
  public record Row(
      String indexName,
      String indexSchema,
      @Doc("D duplicates allowed, U unique, V unique where not null, E encoded vector.")
          String isUnique,
      String columnNames,
      @Doc("INDEX, LOGICAL for a keyed logical file, or PHYSICAL for the file's own key.")
          String indexType,
      @Doc("In order. A key may end in DESC.") List<String> keyColumns,
      @Doc("True if select/omit rules or a WHERE clause leave rows out.") boolean selectOmit,
      @Nullable String indexText) {
    static Row of(AccessPath path) {
      return new Row(
          path.name(),
          path.library().name(),
          path.unique(),
          path.keys().stream().map(KeyColumn::name).collect(Collectors.joining(", ")),
          path.type(),
          path.keys().stream().map(KeyColumn::label).toList(),
          path.sparse(),
          path.text());
    }
  }

  record Result(List<Row> data, int count) {}

  @Override
  public Result call(TableListArguments arguments, Call call) {
    List<Row> rows = arguments.rows(call, table -> rows(table, call));
    return new Result(rows, rows.size());
  }

  private static List<Row> rows(Table table, Call call) {
    if (table.kind().isViewOrLogicalFile()) {
      call.warn(
          table.qualifiedName()
              + " is a view or a logical file. Ask for the indexes of the table underneath.");
      return List.of();
    }
    return call.lists().accessPaths(table.library().name(), List.of(table.name())).stream()
        .filter(path -> !path.isConstraint())
        .map(Row::of)
        .toList();
  }
}
