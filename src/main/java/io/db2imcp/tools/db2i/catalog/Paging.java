package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Page;
import io.db2imcp.tools.Call;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fetches one page of a list, and tells the caller how to get the next. */
final class Paging {
  private Paging() {}

  static <T> Page<T> fetch(
      @Nullable Integer limit,
      @Nullable Integer offset,
      Call call,
      Function<Page.Request, Page<T>> list) {
    Page.Request request =
        new Page.Request(offset == null ? 0 : offset, call.settings().query().rowLimit(limit));
    Page<T> page = list.apply(request);
    call.facts().rows(page.rows().size(), page.truncated());
    if (page.truncated()) {
      call.warn(
          "The list was cut at %d rows. Narrow it, or call again with offset %d."
              .formatted(request.limit(), (long) request.offset() + request.limit()));
    }
    return page;
  }
}
