package io.db2imcp.catalog;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a caller searches for: words that must all occur, in any order. */
public record SearchText(List<NameFilter> words) {
  public static final SearchText EVERYTHING = parse(null);

  /** A text with a wildcard is one pattern, whose blanks count. */
  public static SearchText parse(@Nullable String typed) {
    NameFilter whole = NameFilter.parse(typed);
    if (typed == null || typed.contains("*") || typed.contains("%")) {
      return new SearchText(List.of(whole));
    }
    return new SearchText(
        Stream.of(inner(whole).split("\\s+"))
            .distinct()
            .map(word -> new NameFilter("%" + word + "%"))
            .toList());
  }

  private static String inner(NameFilter word) {
    return word.pattern().replaceAll("^%|%$", "");
  }

  /** Without English plural endings. What is left of a word is found in both of its forms. */
  public SearchText singular() {
    return new SearchText(
        words.stream()
            .map(NameFilter::pattern)
            .map(word -> word.replaceFirst("(?<=\\p{L}{3})(IES|(?<=SS|X|CH|SH)ES|(?<!S)S)%$", "%"))
            .map(NameFilter::new)
            .toList());
  }

  /** Whether each word is in at least one of the texts. */
  public boolean isIn(@Nullable String... texts) {
    return countIn(texts) == words.size();
  }

  /** How many of the words are in at least one of the texts. */
  public long countIn(@Nullable String... texts) {
    return words.stream()
        .filter(word -> Stream.of(texts).anyMatch(text -> text != null && word.matches(text)))
        .count();
  }

  /** The words as a message quotes them. */
  @Override
  public String toString() {
    return words.stream().map(SearchText::inner).collect(Collectors.joining(" "));
  }
}
