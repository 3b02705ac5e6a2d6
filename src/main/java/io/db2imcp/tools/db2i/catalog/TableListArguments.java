package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Table;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of a list about one table, which only a budget cuts. */
record TableListArguments(
    @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
    @Doc(Docs.TABLE) @Bounds(min = 1, max = Docs.NAME) String table,
    @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset) {

  /** The rows from the offset on. An unknown table has none, and gets a warning. */
  <T> List<T> rows(Call call, Function<Table, List<T>> list) {
    List<T> rows =
        new TableArguments(schema, table)
            .target(call).map(list).orElse(List.of()).stream()
                .skip(Objects.requireNonNullElse(offset, 0))
                .toList();
    call.facts().rows(rows.size(), false);
    return rows;
  }
}
