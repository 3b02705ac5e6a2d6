package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.sql.Names;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.CountsRows;
import io.db2imcp.tools.schema.Doc;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A page's place in the list of schemas or of tables. */
record Paging(
    @JsonProperty("rowCount") int rowCount,
    @Doc("If true, call again with offset + limit as the offset.") @JsonProperty("hasMore")
        boolean hasMore,
    int limit,
    int offset)
    implements CountsRows {
  static final int MAX_LIMIT = 500;
  static final String LIMIT = "The most rows to return. Default: 50.";
  static final String OFFSET = "The rows to skip. Default: 0.";
  private static final int DEFAULT_LIMIT = 50;

  static Page.Request request(@Nullable Integer limit, @Nullable Integer offset) {
    return new Page.Request(
        Objects.requireNonNullElse(offset, 0), Objects.requireNonNullElse(limit, DEFAULT_LIMIT));
  }

  /** Also notes the page for the audit record. */
  static Paging of(Page<?> page, Page.Request request, Call call) {
    call.facts().rows(page.count(), page.truncated());
    return new Paging(page.count(), page.truncated(), request.limit(), request.offset());
  }

  /** IBM's filters are plain LIKE patterns: without a wildcard, one matches a whole name. */
  static NameFilter filter(@Nullable String typed) {
    String pattern = typed == null ? "" : Names.fold(typed.strip());
    return new NameFilter(pattern.isEmpty() || pattern.equals("*ALL") ? "%" : pattern);
  }

  /** The limit shrinks too, since clients add it to the offset. */
  @Override
  public Paging cutTo(int rows) {
    return new Paging(rows, true, rows, offset);
  }

  String headline(String things) {
    return "Found %d %s (offset %d, limit %d, hasMore: %b).\n"
        .formatted(rowCount, things, offset, limit, hasMore);
  }
}
