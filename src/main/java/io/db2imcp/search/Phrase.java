package io.db2imcp.search;

import io.db2imcp.catalog.LibraryContents;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is said of a file, such as its text or one of its columns.
 *
 * @param terms all that it can be found by
 * @param length how many words it has, without the general ones
 */
record Phrase(Kind kind, Set<String> terms, int length) {
  /** Where a phrase comes from, and how much a word in it tells of the file's subject. */
  enum Kind {
    TITLE(1.0),
    NAME(0.9),
    METRIC(0.8),
    DESCRIPTION(0.7),
    NAME_PIECES(0.65),
    COLUMN(0.55),
    LIBRARY(0.35);

    private final double weight;

    Kind(double weight) {
      this.weight = weight;
    }

    double weight() {
      return weight;
    }

    boolean namesTheSubject() {
      return this != COLUMN && this != LIBRARY;
    }
  }

  static Phrase of(Kind kind, @Nullable String text) {
    return of(kind, text == null ? List.of() : Lexicon.words(text));
  }

  static Phrase of(Kind kind, List<String> words) {
    Set<String> terms = new HashSet<>(words);
    words.forEach(word -> terms.addAll(Lexicon.writtenOut(word)));
    return new Phrase(
        kind,
        terms,
        (int) Lexicon.withoutInitials(words).filter(word -> !Lexicon.isGeneral(word)).count());
  }

  /**
   * A column's name is taken apart only if nothing else tells its meaning, since pieces can
   * mislead.
   */
  static Phrase of(LibraryContents.Field column) {
    String label = column.text() == null ? column.heading() : column.text();
    Phrase main =
        label == null ? of(Kind.COLUMN, Lexicon.pieces(column.name())) : of(Kind.COLUMN, label);
    Set<String> terms = new HashSet<>(main.terms);
    terms.addAll(
        of(
                Kind.COLUMN,
                String.join(
                    " ",
                    column.name(),
                    column.systemName(),
                    Objects.toString(column.heading(), "")))
            .terms);
    return new Phrase(Kind.COLUMN, terms, main.length);
  }
}
