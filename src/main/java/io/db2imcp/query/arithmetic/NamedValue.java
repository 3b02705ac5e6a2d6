package io.db2imcp.query.arithmetic;

import java.util.List;

/**
 * A column of a table or of a query, with what is known of its values.
 *
 * @param names none if Db2 makes one up, and two if it also has a system name
 */
public record NamedValue<T>(List<String> names, T value) {
  NamedValue<T> as(String name) {
    return new NamedValue<>(List.of(name), value);
  }
}
