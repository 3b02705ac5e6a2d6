package io.db2imcp.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.tartarus.snowball.ext.EnglishStemmer;

/** A word of a question, and how well each term stands for it. It serves one search at a time. */
final class SearchWord {
  private static final int SHORTEST_GUESS = 3;
  private static final int SHORTEST_MISSPELT = 6;
  private static final double SAME_STEM = 0.9;
  private static final double SYNONYM = 0.75;
  private static final double GUESS = 0.55;
  private static final LevenshteinDistance ONE_SLIP = new LevenshteinDistance(1);

  private final String word;
  private final boolean general;
  private final Map<String, Double> listed = new HashMap<>();
  private final EnglishStemmer stemmer = new EnglishStemmer();
  private final String stem;

  private SearchWord(String word) {
    this.word = word;
    general = Lexicon.isGeneral(word);
    stem = stem(word);
    List<String> meanings =
        Stream.concat(Stream.of(word), Lexicon.writtenOut(word).stream()).toList();
    Stream.concat(meanings.stream(), Stream.of(stem))
        .flatMap(meaning -> Lexicon.synonyms(meaning).stream())
        .forEach(synonym -> listed.put(synonym, SYNONYM));
    meanings.forEach(meaning -> listed.put(meaning, 1.0));
  }

  static List<SearchWord> in(String question) {
    return Lexicon.withoutInitials(Lexicon.words(question)).map(SearchWord::new).toList();
  }

  String text() {
    return word;
  }

  boolean isGeneral() {
    return general;
  }

  boolean isNumber() {
    return StringUtils.isNumeric(word);
  }

  /** The terms that the lists give for it. Any other term that is like it has its first letter. */
  Set<String> listedTerms() {
    return listed.keySet();
  }

  /** From 0, for a term that has nothing to do with it, to 1. */
  double likeness(String term) {
    double known = listed.getOrDefault(term, 0.0);
    if (known == 1
        || isNumber()
        || term.charAt(0) != word.charAt(0)
        || Math.min(term.length(), word.length()) < SHORTEST_GUESS) {
      return known;
    }
    if (term.regionMatches(0, word, 0, SHORTEST_GUESS) && stem(term).equals(stem)) {
      return SAME_STEM;
    }
    return known == 0 && !general && couldBeMeant(term) ? GUESS : known;
  }

  private boolean couldBeMeant(String term) {
    if (Lexicon.isKnown(term)) {
      return !Lexicon.isKnown(word) && isMisspelt(term);
    }
    // An abbreviation that is listed is in the index with the words that it stands for.
    return Lexicon.writtenOut(term).isEmpty()
        && (word.startsWith(term)
            || (word.length() > SHORTEST_GUESS && term.startsWith(word))
            || isContraction(term)
            || isMisspelt(term));
  }

  /** As VSL is of vessel. */
  private boolean isContraction(String term) {
    if (StringUtils.containsAny(term.substring(1), "aeiou")) {
      return false;
    }
    int at = 0;
    for (int i = 1; i < term.length() && at >= 0; i++) {
      at = word.indexOf(term.charAt(i), at + 1);
    }
    return at >= 0;
  }

  private boolean isMisspelt(String term) {
    return word.length() >= SHORTEST_MISSPELT
        && StringUtils.isAlpha(word)
        && ONE_SLIP.apply(word, term) >= 0;
  }

  private String stem(String term) {
    stemmer.setCurrent(term);
    stemmer.stem();
    return stemmer.getCurrent();
  }
}
