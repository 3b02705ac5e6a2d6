package io.db2imcp.query.warning;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.DateFormat;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.sql.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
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

  private final Map<TableReference, Optional<Annotation>> annotations = new IdentityHashMap<>();
  private final Map<String, List<Found>> byName = new HashMap<>();

  /** The names that select lists give, with the column that each renames, if it is no more. */
  private final Map<String, Optional<ColumnUse>> aliases = new HashMap<>();

  NamedColumns(
      Lineage lineage,
      List<Part> statement,
      Function<TableReference, Optional<Annotation>> annotations) {
    for (TableReference reference : lineage.references()) {
      Optional<Annotation> annotation = annotations.apply(reference);
      this.annotations.put(reference, annotation);
      for (Column column : reference.columns().keySet()) {
        Found found = new Found(reference, column, annotation);
        Stream.of(column.name(), column.systemName())
            .distinct()
            .forEach(name -> byName.computeIfAbsent(name, first -> new ArrayList<>()).add(found));
      }
    }
    readAliases(statement);
  }

  private void readAliases(List<Part> parts) {
    for (int at = 0; at < parts.size(); at++) {
      if (parts.get(at) instanceof Group group && !group.head().equals("CAST")) {
        readAliases(group.parts());
        SqlExpression.columnList(group.parts())
            .forEach(name -> aliases.put(name, Optional.empty()));
      } else if (at > 1 && parts.get(at) instanceof Word word && word.token().isName()) {
        int value = parts.get(at - 1).is("AS") ? at - 2 : at - 1;
        if (value == at - 2 || endsAValue(parts.get(value))) {
          Optional<ColumnUse> renamed =
              parts.get(value) instanceof ColumnUse column
                      && ValueTest.word(parts, value - 1).matches("SELECT|DISTINCT|,")
                  ? Optional.of(column)
                  : Optional.empty();
          aliases.merge(
              word.token().name(),
              renamed,
              (one, other) -> one.equals(other) ? one : Optional.empty());
        }
      }
    }
  }

  private static boolean endsAValue(Part part) {
    return !(part instanceof Word word)
        || word.token().kind() == Token.Kind.NUMBER
        || word.token().kind() == Token.Kind.STRING;
  }

  /**
   * The column whose stored values a name has, also if an inner query renames it. Empty for a name
   * that is given to a computed value, unless the table's own column is tested too.
   */
  Optional<Found> stored(ColumnUse use) {
    Optional<ColumnUse> renamed = aliases.get(use.name());
    return renamed == null
        ? find(use)
        : find(use)
            .filter(found -> found.reference().testedColumns().contains(found.column()))
            .or(() -> renamed.flatMap(this::find));
  }

  Optional<StoredDateTests.Named> named(ColumnUse use) {
    return stored(use)
        .map(
            found ->
                new StoredDateTests.Named(
                    found.name(), found.column(), found.format().orElse(null)));
  }

  Found of(TableReference reference, Column column) {
    return new Found(reference, column, annotations.getOrDefault(reference, Optional.empty()));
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
