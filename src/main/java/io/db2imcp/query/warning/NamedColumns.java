package io.db2imcp.query.warning;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.DateFormat;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the table columns that the names in a statement mean, with what the business says of them.
 */
final class NamedColumns {
  /** A column that the statement reads. */
  record Found(TableReference reference, Column column, Optional<Annotation> annotation) {
    Optional<DateFormat> format() {
      return annotation.map(about -> about.format(column));
    }

    int decimals() {
      return annotation.map(about -> about.decimals(column)).orElse(0);
    }

    String name() {
      return reference.table().qualifiedName() + "." + column.name();
    }
  }

  private final List<Found> all = new ArrayList<>();
  private final Map<String, List<Found>> byName = new HashMap<>();

  NamedColumns(Lineage lineage, Function<Table, Optional<Annotation>> annotations) {
    for (TableReference reference : lineage.references()) {
      Optional<Annotation> annotation = annotations.apply(reference.table());
      for (Column column : reference.columns().keySet()) {
        Found found = new Found(reference, column, annotation);
        all.add(found);
        Stream.of(column.name(), column.systemName())
            .distinct()
            .forEach(name -> byName.computeIfAbsent(name, first -> new ArrayList<>()).add(found));
      }
    }
  }

  List<Found> all() {
    return all;
  }

  /** Empty if no table has the name, or if several have it in different forms. */
  Optional<Found> find(ColumnUse use) {
    List<Found> named = byName.getOrDefault(use.name(), List.of());
    List<Found> qualified =
        named.stream()
            .filter(
                found ->
                    use.qualifiers()
                        .contains(
                            Objects.requireNonNullElse(
                                found.reference().correlation(), found.reference().table().name())))
            .toList();
    List<Found> candidates = qualified.isEmpty() ? named : qualified;
    long forms =
        candidates.stream()
            .map(found -> Arrays.asList(found.format(), ExactNumber.of(found.column())))
            .distinct()
            .count();
    return forms == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
  }
}
