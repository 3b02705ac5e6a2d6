package io.db2imcp.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Part of a list, and whether more follows. */
public record Page<T>(List<T> rows, boolean truncated) {
  /** Which part is wanted. */
  public record Request(int offset, int limit) {}

  /** From rows that were fetched one past the limit. */
  public static <T> Page<T> of(List<T> fetched, int limit) {
    boolean more = fetched.size() > limit;
    return new Page<>(more ? fetched.subList(0, limit) : fetched, more);
  }

  /** From a list that had to be read whole. */
  public static <T> Page<T> of(List<T> all, Request wanted) {
    return of(all.subList(Math.min(wanted.offset(), all.size()), all.size()), wanted.limit());
  }

  /** Reads a whole list, in pages of this size. */
  public static <T> List<T> all(int size, Function<Request, Page<T>> read) {
    List<T> rows = new ArrayList<>();
    Page<T> page;
    int offset = 0;
    do {
      page = read.apply(new Request(offset, size));
      rows.addAll(page.rows());
      offset += size;
    } while (page.truncated());
    return rows;
  }

  public int count() {
    return rows.size();
  }

  public <U> List<U> map(Function<T, U> mapper) {
    return rows.stream().map(mapper).toList();
  }
}
