package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a tool that lists part of one library. */
record LibraryArguments(
    @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
    @Doc(Docs.FILTER) @Bounds(max = Docs.NAME) @Nullable String filter,
    @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
    @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
    implements Paging {

  Page<Table> tables(List<TableKind> kinds, Call call) {
    VisibleCatalog catalog = call.catalog();
    String library = catalog.library(schema);
    Page<Table> page =
        page(call, part -> call.lists().tables(library, kinds, NameFilter.parse(filter), part));
    if (page.rows().isEmpty()) {
      catalog.missingLibrary(library).ifPresent(call::warn);
    }
    return page;
  }
}
