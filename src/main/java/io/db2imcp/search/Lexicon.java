package io.db2imcp.search;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.en.KStemFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.LengthFilter;
import org.apache.lucene.analysis.miscellaneous.SetKeywordMarkerFilter;
import org.apache.lucene.analysis.pattern.PatternTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/**
 * Turns texts and names into terms: words in lower case and in their base form, with abbreviations
 * written out. The lists beside this class say which words it knows. Thread-safe.
 */
final class Lexicon {
  /** Chinese and Japanese have no blanks, so each sign is a word. */
  private static final Pattern WORD =
      Pattern.compile("\\p{IsHan}|[\\p{L}\\p{N}&&[^\\p{IsHan}]]++(?:[#@$][\\p{L}\\p{N}]++)*+");

  /** As in A/R, G/L and P.O. */
  private static final Pattern INITIALS = Pattern.compile("\\b(\\p{L})[/.](\\p{L})\\b");

  /** Small numbers, round ones and years say how much or when. Others may be names: EDI 850. */
  private static final Pattern AMOUNT_OR_YEAR = Pattern.compile("\\d{1,2}|\\d+00|(19|20)\\d\\d");

  private static final Pattern CAMEL_CASE = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
  private static final int LONGEST_WORD = 128;
  private static final int LONGEST_JOINED_NAME = 30;
  private static final int SHORTEST_PIECE = 3;

  private static final Map<String, List<String>> WRITTEN_OUT = new HashMap<>();
  private static final Map<String, Set<String>> SYNONYMS = new HashMap<>();
  private static final Set<String> OF_SEVERAL_WORDS = new HashSet<>();
  private static final Set<String> KNOWN = new HashSet<>();
  private static final Analyzer ANALYZER = analyzer();
  private static final Set<String> GENERAL =
      Set.copyOf(words(String.join(" ", lines("general.txt"))));

  static {
    for (String line : lines("abbreviations.txt")) {
      List<String> full = words(StringUtils.substringBefore(line, ':'));
      KNOWN.addAll(full);
      shortForms(line)
          .forEach(
              form -> WRITTEN_OUT.computeIfAbsent(form, first -> new ArrayList<>()).addAll(full));
      if (full.size() > 1) {
        OF_SEVERAL_WORDS.addAll(shortForms(line));
      }
    }
    for (String line : lines("synonyms.txt")) {
      List<String> group = words(line);
      KNOWN.addAll(group);
      group.forEach(word -> SYNONYMS.computeIfAbsent(word, first -> new HashSet<>()).addAll(group));
    }
  }

  private Lexicon() {}

  private static Analyzer analyzer() {
    CharArraySet ignored =
        new CharArraySet(List.of(String.join(" ", lines("ignored.txt")).split(" ")), false);
    // STS and WHS are no plurals.
    CharArraySet abbreviations =
        new CharArraySet(
            lines("abbreviations.txt").stream().flatMap(line -> shortForms(line).stream()).toList(),
            false);
    return new Analyzer() {
      @Override
      protected TokenStreamComponents createComponents(String field) {
        Tokenizer source = new PatternTokenizer(WORD, 0);
        TokenStream plain =
            new LowerCaseFilter(new ASCIIFoldingFilter(new LengthFilter(source, 1, LONGEST_WORD)));
        return new TokenStreamComponents(
            source,
            new KStemFilter(
                new SetKeywordMarkerFilter(new StopFilter(plain, ignored), abbreviations)));
      }
    };
  }

  private static List<String> shortForms(String line) {
    return List.of(StringUtils.split(StringUtils.substringAfter(line, ':')));
  }

  private static List<String> lines(String file) {
    try (InputStream list = Objects.requireNonNull(Lexicon.class.getResourceAsStream(file))) {
      return WordlistLoader.getLines(list, StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The words of a text in their base form, with abbreviations as they are. */
  static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    String spaced = CAMEL_CASE.matcher(INITIALS.matcher(text).replaceAll("$1$2")).replaceAll(" ");
    try (TokenStream tokens = ANALYZER.tokenStream("", spaced)) {
      CharTermAttribute word = tokens.addAttribute(CharTermAttribute.class);
      tokens.reset();
      while (tokens.incrementToken()) {
        boolean letter = word.length() == 1 && !Character.isIdeographic(word.charAt(0));
        if (!letter && !AMOUNT_OR_YEAR.matcher(word).matches()) {
          words.add(word.toString());
        }
      }
      tokens.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return words;
  }

  /** The words that an abbreviation may stand for. None for any other word. */
  static List<String> writtenOut(String word) {
    return WRITTEN_OUT.getOrDefault(word, List.of());
  }

  /** Each word once, with those that stand for several, as PO does, written out. */
  static Stream<String> withoutInitials(List<String> words) {
    return words.stream()
        .flatMap(
            word -> OF_SEVERAL_WORDS.contains(word) ? writtenOut(word).stream() : Stream.of(word))
        .distinct();
  }

  static Set<String> synonyms(String term) {
    return SYNONYMS.getOrDefault(term, Set.of());
  }

  /** Whether the lists have it as a whole word, so that it is no abbreviation of another. */
  static boolean isKnown(String term) {
    return KNOWN.contains(term);
  }

  /** Whether it goes with any subject, as "master" and "total" do. */
  static boolean isGeneral(String word) {
    return GENERAL.contains(word)
        || (!writtenOut(word).isEmpty() && GENERAL.containsAll(writtenOut(word)));
  }

  /** The words of a name that runs them together: ord and dtl for ORDDTL, qty for ODQTY. */
  static List<String> pieces(String name) {
    return words(name).stream()
        .flatMap(
            word ->
                word.length() > LONGEST_JOINED_NAME || isKnown(word)
                    ? Stream.of(word)
                    : split(word).stream())
        .toList();
  }

  /** Takes the longest known piece, and goes on with what is left on each side of it. */
  private static List<String> split(String word) {
    for (int length = word.length(); length >= 2; length--) {
      // From the right, since a field's name starts with letters that only name its file.
      for (int start = word.length() - length; start >= 0; start--) {
        String piece = word.substring(start, start + length);
        boolean atAnEnd = start == 0 || start + length == word.length();
        if ((length >= SHORTEST_PIECE || atAnEnd)
            && (isKnown(piece) || WRITTEN_OUT.containsKey(piece))) {
          return Stream.of(
                  split(word.substring(0, start)),
                  List.of(piece),
                  split(word.substring(start + length)))
              .flatMap(List::stream)
              .toList();
        }
      }
    }
    return word.length() < SHORTEST_PIECE ? List.of() : words(word);
  }
}
