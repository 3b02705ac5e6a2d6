package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import io.db2imcp.semantics.model.Literals;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a table, in the columns that could hold a date, a code or a key.
 *
 * @param values by column, each list in row order, as text without trailing blanks
 * @param masked the columns that were not read because of a mask
 */
record Sample(
    Table table, int rows, Map<Column, List<@Nullable String>> values, Set<Column> masked) {
  private static final int LONGEST_KEY = 32;
  private static final int MAX_COLUMNS = 400;
  private static final int NO_CONVERSION = 65535;

  static Sample read(Table table, int maxRows, RowReader reader) {
    Set<Column> masked = reader.masked(table);
    List<Column> columns =
        reader.session().unfilteredCatalog().columns(table).stream()
            .filter(column -> isTelling(column) && !masked.contains(column))
            .filter(column -> YamlText.canName(column.name()))
            .limit(MAX_COLUMNS)
            .toList();
    List<List<@Nullable Object>> rows =
        columns.isEmpty()
            ? List.of()
            : reader.rows(
                "SELECT %s FROM %s"
                    .formatted(
                        columns.stream().map(Literals::name).collect(Collectors.joining(", ")),
                        Literals.name(table)),
                maxRows);
    Map<Column, List<@Nullable String>> values = new LinkedHashMap<>();
    for (Column column : columns) {
      List<@Nullable String> own = new ArrayList<>();
      for (List<@Nullable Object> row : rows) {
        Object value = row.get(values.size());
        own.add(value == null ? null : value.toString().stripTrailing());
      }
      values.put(column, own);
    }
    return new Sample(table, rows.size(), values, masked);
  }

  /** Text that is not converted may arrive as hex, which would be taken for its value. */
  private static boolean isTelling(Column column) {
    return switch (Storage.of(column)) {
      case NUMBER -> Objects.equals(column.scale(), 0);
      case TEXT -> width(column) <= LONGEST_KEY && !Objects.equals(column.ccsid(), NO_CONVERSION);
      default -> false;
    };
  }

  /** In digits or characters. The catalog gives an integer's length in bytes. */
  static int width(Column column) {
    return switch (column.dataType()) {
      case "SMALLINT" -> 5;
      case "INTEGER" -> 10;
      case "BIGINT" -> 19;
      default -> Objects.requireNonNullElse(column.length(), Integer.MAX_VALUE);
    };
  }

  /** A column's name, text and heading, in upper case. */
  static String words(Column column) {
    return Names.fold(
        String.join(
            " ",
            column.name(),
            Objects.toString(column.text(), ""),
            Objects.toString(column.heading(), "")));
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
