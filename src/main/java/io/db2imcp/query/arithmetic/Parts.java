package io.db2imcp.query.arithmetic;

import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts between one pair of parentheses. A position outside them holds nothing. */
record Parts(List<Part> list) {
  private static final Set<String> QUERY_STARTS = Names.setOf("SELECT WITH VALUES");
  private static final Set<String> AFTER_A_QUERY =
      Names.setOf("UNION EXCEPT INTERSECT ORDER FETCH LIMIT OFFSET");
  static final Set<String> SET_OPERATORS = Names.setOf("UNION EXCEPT INTERSECT");

  int size() {
    return list.size();
  }

  @Nullable Part get(int at) {
    return at >= 0 && at < size() ? list.get(at) : null;
  }

  boolean is(int at, String word) {
    return get(at) instanceof Word own && own.is(word);
  }

  boolean isOneOf(int at, Set<String> words) {
    return get(at) instanceof Word own && words.contains(own.token().name()) && is(at, name(at));
  }

  boolean isName(int at) {
    return get(at) instanceof Word word && word.token().isName();
  }

  /** Empty unless a word or a symbol stands there. */
  String name(int at) {
    return get(at) instanceof Word word ? word.token().name() : "";
  }

  /** What is inside, if parentheses that belong to no function stand there. */
  Parts inside(int at) {
    return new Parts(
        get(at) instanceof Group group && group.head().isEmpty() ? group.parts() : List.of());
  }

  boolean isQuery() {
    return isOneOf(0, QUERY_STARTS)
        || (size() > 0 && (size() == 1 || isOneOf(1, AFTER_A_QUERY)) && inside(0).isQuery());
  }

  List<String> columnList() {
    return SqlExpression.columnList(list);
  }

  /** The first position from the given one that holds one of the words, or else the size. */
  int next(int from, Set<String> words) {
    return IntStream.range(from, size())
        .filter(at -> isOneOf(at, words))
        .findFirst()
        .orElse(size());
  }

  Parts between(int from, int to) {
    return new Parts(list.subList(Math.min(from, to), to));
  }

  Parts from(int from) {
    return between(from, size());
  }

  List<Parts> split(Set<String> separators) {
    List<Parts> pieces = new ArrayList<>();
    for (int from = 0; from < size(); ) {
      int to = next(from, separators);
      pieces.add(between(from, to));
      from = to + 1;
    }
    return pieces;
  }
}
