package io.db2imcp.tools.db2i;

import io.db2imcp.catalog.Page;
import io.db2imcp.tools.Call;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of a tool that gives its list a page at a time. */
public interface Paging {
  @Nullable Integer limit();

  @Nullable Integer offset();

  default int pageSize(Call call) {
    return call.settings().query().rowLimit(limit());
  }

  /** Fetches the page that is asked for, and tells the caller how to get the next. */
  default <T> Page<T> page(Call call, Function<Page.Request, Page<T>> list) {
    int skipped = Objects.requireNonNullElse(offset(), 0);
    int limit = pageSize(call);
    Page<T> page = list.apply(new Page.Request(skipped, limit));
    call.facts().rows(page.rows().size(), page.truncated());
    if (page.truncated()) {
      call.warnOfCut(
          "The list was cut at %d rows. Narrow it, or call again with offset %d."
              .formatted(limit, (long) skipped + limit));
    }
    return page;
  }

  /** For a list that is given whole unless the caller sets a limit. */
  interface WholeByDefault extends Paging {
    @Override
    default int pageSize(Call call) {
      return Objects.requireNonNullElse(limit(), Integer.MAX_VALUE);
    }
  }
}
