package io.db2imcp.guard.row;

import io.db2imcp.guard.statement.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checked SQL that the guard puts into a caller's statement.
 *
 * @param values for its markers, in order
 * @param objects the tables and routines that it names
 * @param localNames the names by which it refers to its tables
 */
public record SqlFragment(
    String text, List<@Nullable Object> values, Set<ObjectName> objects, Set<String> localNames) {
  static final SqlFragment NO_ROW = new SqlFragment("1 = 0", List.of(), Set.of(), Set.of());

  static List<@Nullable Object> valuesOf(List<SqlFragment> parts) {
    List<@Nullable Object> values = new ArrayList<>();
    parts.forEach(part -> values.addAll(part.values));
    return values;
  }

  /** Conditions, joined by AND or by OR. */
  static SqlFragment join(String operator, List<SqlFragment> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    return new SqlFragment(
        parts.stream()
            .map(SqlFragment::text)
            .collect(Collectors.joining(" " + operator + " ", "(", ")")),
        valuesOf(parts),
        parts.stream().flatMap(part -> part.objects.stream()).collect(Collectors.toSet()),
        parts.stream().flatMap(part -> part.localNames.stream()).collect(Collectors.toSet()));
  }
}
