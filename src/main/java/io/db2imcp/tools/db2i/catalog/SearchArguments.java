package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.NameFilter;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.session.VisibleSearch;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import org.jspecify.annotations.Nullable;

/** The arguments of a search across libraries. */
record SearchArguments(
    @Doc(Docs.FILTER) @Bounds(min = 1, max = Docs.NAME) String filter,
    @Doc("Search only this library. Default: every library that you may read.")
        @Bounds(max = Docs.NAME)
        @Nullable String schema,
    @Doc("Also search IBM's libraries, which start with Q or SYS. Default: false.")
        @Nullable Boolean includeSystem,
    @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
    @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
    implements Paging {

  NameFilter pattern() {
    NameFilter parsed = NameFilter.parse(filter);
    if (parsed.pattern().matches("[%_]+")) {
      throw Failure.badParams(
          "filter needs some text to look for: wildcards alone match everything.");
    }
    return parsed;
  }

  VisibleSearch scope(Call call) {
    VisibleCatalog catalog = call.catalog();
    if (schema == null || schema.isBlank()) {
      return call.lists().search(null, Boolean.TRUE.equals(includeSystem));
    }
    String library = catalog.library(schema);
    catalog.missingLibrary(library).ifPresent(call::warn);
    return call.lists().search(library, true);
  }
}
