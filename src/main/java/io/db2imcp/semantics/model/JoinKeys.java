package io.db2imcp.semantics.model;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The key of a join. One file may keep a text key at the left of its field and another at the
 * right, so the exact value is tried first, and then each other form. Every attempt is an equality
 * on the joined table's bare column, which an index can serve.
 *
 * @param theirs the key columns of the joined table
 * @param attempts each with a value of the joining table for each of those columns
 */
record JoinKeys(List<String> theirs, List<List<String>> attempts) {
  /** The forms of one value. They are all the same where there is nothing to justify. */
  private record Forms(String exact, String left, String right) {}

  static JoinKeys of(Join join) {
    List<String> theirs = new ArrayList<>();
    List<Forms> ours = new ArrayList<>();
    List<List<String>> zeroFilled = new ArrayList<>();
    join.columns()
        .forEach(
            (own, other) -> {
              Column from = join.from().column(own, join.subject());
              Column to = join.to().column(other, join.subject());
              String raw = join.from().read(from);
              // A code file keeps all its lists in one column, so a number is often compared with
              // text.
              boolean asText = join.lookup() != null && Storage.of(from) != Storage.of(to);
              theirs.add(
                  asText && Storage.of(to) != Storage.TEXT
                      ? Labels.asText(join.to().read(to), to)
                      : join.to().read(to));
              if (asText && Storage.of(from) == Storage.NUMBER) {
                String digits = "DIGITS(" + raw + ")";
                String text = Labels.asText(raw, from);
                ours.add(new Forms(text, text, rightJustified(text, Integer.MAX_VALUE, to)));
                zeroFilled.addAll(
                    List.of(
                        List.of(digits), List.of(rightJustified(digits, Integer.MAX_VALUE, to))));
              } else if (join.kind() == Join.Kind.FOREIGN_KEY
                  || Storage.of(from) != Storage.TEXT
                  || (!asText && Storage.of(to) != Storage.TEXT)) {
                ours.add(new Forms(raw, raw, raw));
              } else {
                String left = from.fixedWidth() > 1 ? "TRIM(" + raw + ")" : raw;
                ours.add(
                    new Forms(
                        raw,
                        left,
                        rightJustified(
                            left,
                            Objects.requireNonNullElse(from.length(), Integer.MAX_VALUE),
                            to)));
              }
            });
    Set<List<String>> attempts = new LinkedHashSet<>();
    attempts.add(ours.stream().map(Forms::exact).toList());
    attempts.add(ours.stream().map(Forms::right).toList());
    attempts.add(ours.stream().map(Forms::left).toList());
    for (Forms single : ours) {
      attempts.add(
          ours.stream().map(forms -> forms == single ? forms.right() : forms.left()).toList());
    }
    attempts.addAll(zeroFilled);
    return new JoinKeys(theirs, List.copyOf(attempts));
  }

  /** Null for text that is too long, since its end could match another key. */
  private static String rightJustified(String text, int longest, Column to) {
    int width = to.fixedWidth();
    if (width <= 1) {
      return text;
    }
    String trimmed = text.startsWith("TRIM(") ? text : "TRIM(" + text + ")";
    String padded = "RIGHT(SPACE(%1$s) CONCAT %2$s, %1$s)".formatted(width, trimmed);
    return longest <= width
        ? padded
        : "CASE WHEN LENGTH(%s) <= %s THEN %s END".formatted(trimmed, width, padded);
  }
}
