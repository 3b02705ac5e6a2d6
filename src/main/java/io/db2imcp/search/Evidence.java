package io.db2imcp.search;

import java.util.List;
import java.util.stream.IntStream;

/** How strongly what is said of one file, or of one column, answers each word of a question. */
final class Evidence {
  /** What a word is worth in a phrase that is mostly about something else. */
  private static final double IN_PASSING = 0.6;

  /** Words that stand in one phrase mean more than the same words apart. */
  private static final double TOGETHER = 1.2;

  /** What a word adds when both the file's subject and a column have it. */
  private static final double REPEATED = 0.15;

  private final List<SearchWord> words;
  private final double[] inSubject;
  private final double[] inColumns;

  Evidence(List<SearchWord> words) {
    this.words = words;
    inSubject = new double[words.size()];
    inColumns = new double[words.size()];
  }

  void add(Phrase phrase) {
    add(
        phrase.kind(),
        phrase.length(),
        words.stream()
            .mapToDouble(
                word -> phrase.terms().stream().mapToDouble(word::likeness).max().orElse(0))
            .toArray());
  }

  /**
   * @param likeness for each word, that of the phrase's nearest term
   */
  void add(Phrase.Kind kind, int length, double[] likeness) {
    int matched = 0;
    for (int word = 0; word < likeness.length; word++) {
      matched += likeness[word] > 0 && !words.get(word).isGeneral() ? 1 : 0;
    }
    double share = Math.min(1, matched / (double) Math.max(1, length));
    double worth =
        kind.weight()
            * (IN_PASSING + (1 - IN_PASSING) * share)
            * (matched > 1 && length > 1 ? TOGETHER : 1);
    raise(kind.namesTheSubject() ? inSubject : inColumns, likeness, worth);
  }

  void add(Evidence other, double worth) {
    raise(inSubject, other.inSubject, worth);
    raise(inColumns, other.inColumns, worth);
  }

  private static void raise(double[] best, double[] found, double worth) {
    for (int word = 0; word < best.length; word++) {
      best[word] = Math.max(best[word], found[word] * worth);
    }
  }

  /** Zero if nothing has the word, and about 1 if it is the file's subject. */
  double strength(int word) {
    return Math.max(inSubject[word], inColumns[word])
        + REPEATED * Math.min(inSubject[word], inColumns[word]);
  }

  /**
   * @param weights how much each word tells one file from another
   */
  double score(double[] weights) {
    return IntStream.range(0, weights.length)
        .mapToDouble(word -> weights[word] * strength(word))
        .sum();
  }
}
