package io.db2imcp.query.warning;

import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.query.warning.StoredDateTests.Named;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A column of fixed width that SQL compares with shorter texts. If the column is stored
 * right-justified, they match nothing. Nothing declares that, so only its rows can tell.
 *
 * @param use one of the places that name the column
 * @param texts those whose padded form the SQL does not test too
 * @param patterns those of LIKE that need a character at the left end of the column
 * @param narrower the narrower columns that it must equal
 * @param wider the other columns of text that it must equal. Only their own rows tell if they fit
 */
public record UnpaddedText(
    ColumnUse use,
    Named named,
    List<String> texts,
    List<String> patterns,
    List<Named> narrower,
    List<ColumnUse> wider) {
  /** How many of a table's first rows to judge by. */
  public static final int SAMPLE = 1000;

  private static final int MOST_QUOTED = 3;

  /** For an expression of a definition, which has no markers. */
  public static List<UnpaddedText> in(
      List<Part> expression, Function<ColumnUse, Optional<Named>> columns) {
    return among(ValueTest.in(expression), columns).stream()
        .filter(UnpaddedText::meetsShorterText)
        .toList();
  }

  private boolean meetsShorterText() {
    return !texts.isEmpty() || !patterns.isEmpty() || !narrower.isEmpty();
  }

  static List<UnpaddedText> among(
      List<ValueTest> tests, Function<ColumnUse, Optional<Named>> columns) {
    Map<Named, List<ValueTest>> byColumn = new LinkedHashMap<>();
    for (ValueTest test : tests) {
      columns
          .apply(test.column())
          .filter(named -> named.column().fixedWidth() > 1 && named.format() == null)
          .ifPresent(
              named -> byColumn.computeIfAbsent(named, first -> new ArrayList<>()).add(test));
    }
    return byColumn.entrySet().stream()
        .map(column -> of(column.getKey(), column.getValue(), columns))
        .filter(found -> found.meetsShorterText() || !found.wider.isEmpty())
        .toList();
  }

  private static UnpaddedText of(
      Named named, List<ValueTest> tests, Function<ColumnUse, Optional<Named>> columns) {
    int width = named.column().fixedWidth();
    List<String> texts = texts(tests, false);
    Set<String> tested = Set.copyOf(texts);
    // Whoever also compares it with an expression has most likely padded the other side there.
    boolean alsoPadded =
        tests.stream().anyMatch(test -> test.values().isEmpty() && test.others().isEmpty());
    Map<ColumnUse, Named> equal = new LinkedHashMap<>();
    tests.stream()
        .filter(test -> test.kind() == ValueTest.Kind.EQUALITY && !alsoPadded)
        .flatMap(test -> test.others().stream())
        .forEach(
            use ->
                columns
                    .apply(use)
                    .filter(
                        other -> Storage.of(other.column()) == Storage.TEXT && !other.equals(named))
                    .ifPresent(other -> equal.put(use, other)));
    return new UnpaddedText(
        tests.get(0).column(),
        named,
        texts.stream()
            .filter(text -> text.length() < width && !tested.contains(padded(text, width)))
            .toList(),
        texts(tests, true).stream()
            .filter(pattern -> "%_ ".indexOf(pattern.charAt(0)) < 0)
            .filter(pattern -> pattern.replace("%", "").length() < width)
            .toList(),
        equal.values().stream().filter(other -> other.column().width() < width).distinct().toList(),
        equal.entrySet().stream()
            .filter(other -> other.getValue().column().width() >= width)
            .map(Map.Entry::getKey)
            .toList());
  }

  private static List<String> texts(List<ValueTest> tests, boolean patterns) {
    return tests.stream()
        .filter(test -> (test.kind() == ValueTest.Kind.PATTERN) == patterns)
        .flatMap(test -> test.values().stream())
        .filter(value -> value.isText() && !value.text().isBlank())
        .map(value -> value.text().stripTrailing())
        .distinct()
        .toList();
  }

  private static String padded(String text, int width) {
    return StringUtils.leftPad(text.strip(), width);
  }

  /**
   * What the warnings need of a sample: its distinct values if one of them is right-justified, or
   * the shortest if all begin at the left, or else none.
   *
   * @param rows each with the column's value alone
   */
  public static List<String> evidence(Column column, List<List<@Nullable Object>> rows) {
    List<String> values =
        rows.stream()
            .map(row -> Objects.toString(row.get(0), "").stripTrailing())
            .filter(value -> !value.isEmpty())
            .distinct()
            .toList();
    if (values.stream().noneMatch(value -> value.startsWith(" "))) {
      return values.stream().min(Comparator.comparingInt(String::length)).stream().toList();
    }
    return values.stream()
            .anyMatch(value -> value.startsWith(" ") && value.length() == column.width())
        ? values
        : List.of();
  }

  static boolean isRightJustified(List<String> evidence) {
    return evidence.stream().anyMatch(value -> value.startsWith(" "));
  }

  /** For this column, once it is known to be right-justified, and one of {@link #wider}. */
  Optional<String> warning(String other, List<String> itsEvidence) {
    return !isRightJustified(itsEvidence)
            && itsEvidence.stream().anyMatch(value -> value.length() < width())
        ? Optional.of(
            "%s holds values right-justified in %d characters, and %s does not, so their comparison may miss rows. Compare the TRIM of both."
                .formatted(named.name(), width(), other))
        : Optional.empty();
  }

  public Optional<String> warning(List<String> evidence) {
    if (!isRightJustified(evidence)) {
      return Optional.empty();
    }
    // A code file may keep some lists at the left and others at the right.
    boolean mixed = evidence.stream().anyMatch(value -> value.length() < width());
    Set<String> stored = Set.copyOf(evidence);
    List<String> wrong =
        texts.stream()
            .filter(text -> !stored.contains(text) || stored.contains(padded(text, width())))
            .limit(MOST_QUOTED)
            .toList();
    String compared;
    String remedy;
    if (!wrong.isEmpty()) {
      compared = quoted(wrong);
      remedy =
          "%s %s, with the leading blanks."
              .formatted(
                  mixed ? "Also test" : "Write",
                  quoted(wrong.stream().map(text -> padded(text, width())).toList()));
    } else if (!patterns.isEmpty()) {
      compared = quoted(patterns.subList(0, 1));
      remedy = "Apply LIKE to TRIM(%s).".formatted(use);
    } else if (!narrower.isEmpty()) {
      compared = "the narrower column " + narrower.get(0).name();
      remedy = "Compare the TRIM of both.";
    } else {
      return Optional.empty();
    }
    return Optional.of(
        "%s holds %s right-justified in %d characters, but is compared with %s, so the condition %s the wrong rows. %s"
            .formatted(
                named.name(),
                mixed ? "some of its values" : "its values",
                width(),
                compared,
                mixed ? "may pick" : "picks",
                remedy));
  }

  private int width() {
    return named.column().fixedWidth();
  }

  private static String quoted(List<String> texts) {
    return texts.stream()
        .map(text -> "'" + text.replace("'", "''") + "'")
        .collect(Collectors.joining(", "));
  }
}
