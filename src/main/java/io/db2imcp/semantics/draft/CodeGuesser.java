package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.semantics.model.Literals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds codes that a column's text explains, and those that mark a row as deleted. */
final class CodeGuesser {
  private static final int WIDEST = 3;
  private static final int MOST_CODES = 12;

  /** As in "O=Open P=Paid in full". */
  private static final Pattern WITH_SIGN =
      Pattern.compile("(?<!\\w)(\\w{1,3}) ?= ?([^=,;/()]+?)(?=\\s*(?:[,;/()]|$)|\\s+\\w{1,3} ?=)");

  /** As in "O open, H held". */
  private static final Pattern IN_LIST =
      Pattern.compile("(?:^|[,;:] ?)([A-Z0-9]{1,3}) (\\p{L}[^,;]*)");

  private static final Pattern SAYS_DELETE =
      Pattern.compile("\\bDELET(E|ED|ION)\\b|^\\S*(DLT|DELF|DELET|DEL\\b)");
  private static final Pattern DEAD_LABEL =
      Pattern.compile("(?i)(void|delet|cancel)\\w*|(voided|deleted|cancell?ed) .*");
  private static final List<String> DELETE_MARKS = List.of("Y", "D", "X", "1", "*");

  private CodeGuesser() {}

  static Optional<Guess<Map<String, String>>> codes(Column column, Sample sample) {
    Map<String, Long> counts = sample.counts(column);
    Map<String, String> labels = labelsInText(column);
    return column.width() > WIDEST || counts.size() > MOST_CODES || labels.isEmpty()
        ? Optional.empty()
        : Optional.of(new Guess<>(labels, seen(counts, sample) + " The labels are from its text."));
  }

  /** What a column is about: its title, or its name if the title only lists its codes. */
  static String subject(Column column) {
    String title = Words.of(column).title();
    boolean startsWithCode =
        WITH_SIGN.matcher(title).lookingAt() || IN_LIST.matcher(title).lookingAt();
    return startsWithCode && !labelsInText(column).isEmpty() ? column.name() : title;
  }

  private static Map<String, String> labelsInText(Column column) {
    for (Pattern form : List.of(WITH_SIGN, IN_LIST)) {
      Map<String, String> labels = new LinkedHashMap<>();
      form.matcher(Objects.toString(column.text(), ""))
          .results()
          .filter(match -> match.group(1).length() <= column.width())
          .filter(match -> Literals.of(match.group(1), column).isPresent())
          .filter(match -> !match.group(2).isBlank())
          .forEach(
              match -> labels.put(match.group(1), match.group(2).strip().toLowerCase(Locale.ROOT)));
      if (labels.size() >= (form == WITH_SIGN ? 1 : 2)) {
        return labels;
      }
    }
    return new LinkedHashMap<>();
  }

  /**
   * The condition that leaves out deleted, void or cancelled rows.
   *
   * @param labels by code, as far as they are known
   */
  static Optional<Guess<String>> filter(Column column, Map<String, String> labels, Sample sample) {
    Map<String, Long> counts = sample.counts(column);
    List<String> dead =
        labels.keySet().stream()
            .filter(code -> DEAD_LABEL.matcher(labels.get(code)).matches())
            .sorted()
            .toList();
    String why = " The labels call " + String.join(", ", dead) + " void, deleted or cancelled.";
    if (dead.isEmpty() && column.width() == 1 && SAYS_DELETE.matcher(Sample.words(column)).find()) {
      List<String> marks = DELETE_MARKS.stream().filter(counts::containsKey).toList();
      dead = marks.isEmpty() ? DELETE_MARKS : marks;
      why = " Its name or text says delete.";
    }
    List<String> constants =
        dead.stream().flatMap(code -> Literals.forms(code, column).stream()).toList();
    if (constants.isEmpty() || column.width() > WIDEST || counts.size() > MOST_CODES) {
      return Optional.empty();
    }
    String name = Spelling.inSql(column.name());
    String test =
        constants.size() == 1
            ? name + " <> " + constants.get(0)
            : name + " NOT IN (" + String.join(", ", constants) + ")";
    return Optional.of(
        new Guess<>(
            column.nullable() ? test + " OR " + name + " IS NULL" : test,
            seen(counts, sample) + why));
  }

  private static String seen(Map<String, Long> counts, Sample sample) {
    String each =
        counts.entrySet().stream()
            .map(count -> "%d '%s'".formatted(count.getValue(), count.getKey()))
            .collect(Collectors.joining(", "));
    return "%d sampled rows hold %s.".formatted(sample.rows(), each.isEmpty() ? "no value" : each);
  }
}
