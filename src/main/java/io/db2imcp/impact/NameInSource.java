package io.db2imcp.impact;

import io.db2imcp.sql.Names;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells whether a line of source holds one of some names, and not just a part of a longer name. */
final class NameInSource {
  /** In these languages, the next entry can follow a name with no blank between them. */
  private static final Pattern OLD_RPG = Pattern.compile("(SQL)?RP[GT](36|38)?");

  /** Columns of a line, counted from 1. */
  private record Entry(int first, int last) {}

  /**
   * Where fixed-form RPG IV has a name, by the letter in column 6. A name there can touch that
   * letter, an indicator, a length or another name.
   */
  private static final Map<String, List<Entry>> ENTRIES =
      Map.of(
          "F", List.of(new Entry(7, 16)),
          "D", List.of(new Entry(7, 21)),
          "I", List.of(new Entry(7, 16), new Entry(21, 30), new Entry(49, 62)),
          "C", List.of(new Entry(12, 25), new Entry(36, 49), new Entry(50, 63)),
          "O", List.of(new Entry(7, 16), new Entry(30, 43)));

  private final List<String> names;
  private final Pattern usual;
  private final Pattern inCobol;

  NameInSource(List<String> names) {
    this.names = names;
    usual = word(names);
    inCobol = word(spellings());
  }

  /** Each name, and how COBOL spells it: with hyphens for its underscores. */
  List<String> spellings() {
    return names.stream()
        .flatMap(name -> Stream.of(name, name.replace('_', '-')))
        .distinct()
        .toList();
  }

  /** An underscore may come first, since RPG's PREFIX often ends in one. */
  private static Pattern word(List<String> texts) {
    String any = texts.stream().map(Pattern::quote).collect(Collectors.joining("|"));
    return Pattern.compile("(?iu)(?<![\\p{L}\\d$#@])(" + any + ")(?![\\p{L}\\d$#@_])");
  }

  /**
   * @param line one that holds a spelling somewhere
   * @param type its member's, such as RPGLE
   */
  boolean isIn(String line, @Nullable String type) {
    String language = type == null ? "" : type;
    if (OLD_RPG.matcher(language).matches()) {
      return true;
    }
    if (language.contains("CBL")) {
      return inCobol.matcher(line).find();
    }
    return usual.matcher(line).find()
        || (language.contains("RPG") && entries(line).anyMatch(usual.asPredicate()));
  }

  private static Stream<String> entries(String line) {
    return ENTRIES.getOrDefault(Names.fold(StringUtils.substring(line, 5, 6)), List.of()).stream()
        .map(entry -> StringUtils.substring(line, entry.first() - 1, entry.last()));
  }
}
