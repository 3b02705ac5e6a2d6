package io.db2imcp.definitions;

import io.db2imcp.business.Origin;
import io.db2imcp.json.Records;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compares definitions by what they say, wherever they are written. It goes by reflection, so that
 * no part of a definition can be left out by mistake.
 */
final class Shapes {
  private Shapes() {}

  /** A value that is equal for two definitions that differ only in their {@link Origin}s. */
  static Object of(@Nullable Object value) {
    if (value instanceof Record record) {
      return List.of(record.getClass(), of(parts(record)));
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(Shapes::of).toList();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .collect(Collectors.toMap(entry -> of(entry.getKey()), entry -> of(entry.getValue())));
    }
    return Optional.ofNullable(value);
  }

  static boolean same(@Nullable Object one, @Nullable Object other) {
    return of(one).equals(of(other));
  }

  /** The members of the first list that the second lacks. */
  static <T> List<T> without(List<T> items, List<?> others) {
    Set<Object> known = others.stream().map(Shapes::of).collect(Collectors.toSet());
    return items.stream().filter(item -> !known.contains(of(item))).toList();
  }

  /** A record's components by name, less its origin. */
  static Map<String, @Nullable Object> parts(Record record) {
    Map<String, @Nullable Object> parts = Records.fieldsOf(record);
    parts.values().removeIf(Origin.class::isInstance);
    return parts;
  }

  /** The names of the components in which two records of one type differ. */
  static List<String> changedParts(Record before, Record after) {
    Map<String, @Nullable Object> old = parts(before);
    return parts(after).entrySet().stream()
        .filter(part -> !same(old.get(part.getKey()), part.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
