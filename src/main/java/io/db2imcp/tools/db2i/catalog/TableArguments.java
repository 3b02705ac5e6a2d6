package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Table;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The arguments of a tool that is about one table. */
public record TableArguments(
    @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
    @Doc(Docs.TABLE) @Bounds(min = 1, max = Docs.NAME) String table) {

  /**
   * The table, which may be an alias. An unknown one is no failure: it gets a warning, with near
   * names.
   */
  Optional<Table> find(Call call) {
    VisibleCatalog catalog = call.catalog();
    return catalog.findTable(catalog.library(schema), table, call::warn);
  }

  /** As {@link #find}, with an alias replaced by what it stands for. */
  Optional<Table> target(Call call) {
    return find(call).map(call.catalog()::target);
  }
}
