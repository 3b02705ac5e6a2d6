package io.db2imcp.guard.statement;

import io.db2imcp.systems.value.BoundSql;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement for the guard to judge: its text and values, who wrote it, and what it may do. */
public record SubmittedSql(BoundSql statement, Author author, Set<Permit> permits) {
  /** A statement that may only read. */
  public static SubmittedSql of(BoundSql statement, Author author) {
    return new SubmittedSql(statement, author, Set.of());
  }

  public static SubmittedSql byCaller(String sql) {
    return of(BoundSql.of(sql), Author.CALLER);
  }

  public static SubmittedSql byCaller(
      String sql, @Nullable List<? extends @Nullable Object> values) {
    return of(new BoundSql(sql, values == null ? List.of() : values), Author.CALLER);
  }

  public static SubmittedSql byServer(String sql) {
    return of(BoundSql.of(sql), Author.SERVER);
  }

  public SubmittedSql permitting(Permit permit) {
    Set<Permit> wider = EnumSet.of(permit);
    wider.addAll(permits);
    return new SubmittedSql(statement, author, wider);
  }

  public String sql() {
    return statement.text();
  }

  public boolean mayWrite() {
    return permits.contains(Permit.WRITE);
  }
}
