package io.db2imcp.audit;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is noted about a call as it runs, for its audit record. Not thread-safe. */
public final class CallFacts {
  @Nullable String system;
  @Nullable String profile;
  @Nullable String sql;
  @Nullable List<? extends @Nullable Object> params;
  @Nullable Integer rowCount;
  boolean writes;
  boolean truncated;
  boolean columnsIncomplete;
  @Nullable Long updateCount;
  @Nullable Boolean valid;
  List<String> skippedFilters = List.of();
  @Nullable Long bytes;
  @Nullable String exportId;
  List<String> roles = List.of();
  private final Map<String, ColumnRead> columns = new LinkedHashMap<>();

  public void system(String name) {
    system = name;
  }

  public @Nullable String system() {
    return system;
  }

  /** The caller's own IBM i profile, if the call runs under one. */
  public void profile(String name) {
    profile = name;
  }

  /** The roles that counted for this call. */
  public void roles(Collection<String> names) {
    roles = List.copyOf(names);
  }

  /** Of several reads of one column, one in clear outweighs masked ones. */
  public void read(ColumnRead column) {
    columns.merge(column.name(), column, (old, added) -> old.masked() ? added : old);
  }

  /** The call may have read more columns than are known. */
  public void columnsIncomplete() {
    columnsIncomplete = true;
  }

  public List<ColumnRead> columns() {
    return List.copyOf(columns.values());
  }

  public void statement(String text, List<? extends @Nullable Object> values) {
    sql = text;
    params = values;
  }

  /**
   * @param id the start of the link's id, never all of it
   */
  public void exported(String id, long size) {
    exportId = id;
    bytes = size;
  }

  public void rows(int count, boolean cut) {
    rowCount = count;
    truncated = cut;
  }

  public void skippedFilters(List<String> tables) {
    skippedFilters = tables;
  }

  /** Whether a statement that was only validated, and not run, passed. */
  public void verdict(boolean passed) {
    valid = passed;
  }

  public void updateCount(@Nullable Long count) {
    updateCount = count;
  }

  /** The statement may change something, so the record holds its text and never just a hash. */
  public void writes() {
    writes = true;
  }
}
