package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a table, in the columns that could hold a date, a code, a key or a figure.
 *
 * @param values by column, each list in row order, as text without trailing blanks
 */
record Sample(Table table, int rows, Map<Column, List<@Nullable String>> values) {
  private static final int LONGEST_KEY = 32;
  private static final Pattern EMPTY = Pattern.compile("[0.]*(E-\\d+)?");
  private static final int MAX_COLUMNS = 400;

  static Sample read(Table table, int maxRows, RowReader reader) {
    List<Column> columns =
        reader.readable(table).stream().filter(Sample::isTelling).limit(MAX_COLUMNS).toList();
    List<List<@Nullable String>> rows =
        columns.isEmpty() ? List.of() : reader.texts(table, columns, maxRows);
    Map<Column, List<@Nullable String>> values = new LinkedHashMap<>();
    for (Column column : columns) {
      List<@Nullable String> own = new ArrayList<>();
      rows.forEach(row -> own.add(row.get(values.size())));
      values.put(column, own);
    }
    return new Sample(table, rows.size(), values);
  }

  /** Text that is not converted may arrive as hex, which would be taken for its value. */
  private static boolean isTelling(Column column) {
    return switch (Storage.of(column)) {
      case NUMBER -> true;
      case TEXT -> column.width() <= LONGEST_KEY && !column.isBitData();
      default -> false;
    };
  }

  /** Whether a column could hold a date, a code or a key, which a fraction does not. */
  static boolean isWhole(Column column) {
    return Storage.of(column) == Storage.TEXT || Objects.equals(column.scale(), 0);
  }

  /** A column's name, text and heading, in upper case. */
  static String words(Column column) {
    return Names.upper(
        String.join(
            " ",
            column.name(),
            Objects.toString(column.text(), ""),
            Objects.toString(column.heading(), "")));
  }

  /** The different values that are neither blank nor zero, without blanks at either end. */
  Set<String> filled(Column column) {
    return counts(column).keySet().stream()
        .map(String::strip)
        .filter(EMPTY.asMatchPredicate().negate())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** How often each value occurs, nulls apart. */
  Map<String, Long> counts(Column column) {
    Map<String, Long> counts = new TreeMap<>();
    for (String value : values.getOrDefault(column, List.of())) {
      if (value != null) {
        counts.merge(value, 1L, Long::sum);
      }
    }
    return counts;
  }
}
