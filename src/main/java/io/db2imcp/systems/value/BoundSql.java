package io.db2imcp.systems.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement and the values of its markers: strings, numbers, booleans or nulls. */
public record BoundSql(String text, List<? extends @Nullable Object> values) {
  public static BoundSql of(String text, @Nullable Object... values) {
    return new BoundSql(text, Arrays.asList(values));
  }
}
