package io.db2imcp.query.warning;

import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.sql.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place where SQL compares the stored value of a column.
 *
 * @param values the literals and markers' values that it is compared with
 * @param others the column that it is compared with, if that is all
 */
record ValueTest(
    ColumnUse column, ValueTest.Kind kind, List<ValueTest.Value> values, List<ColumnUse> others) {
  enum Kind {
    EQUALITY,
    RANGE,
    PATTERN
  }

  /**
   * @param text without its quotes
   * @param isText false for a number, to which Db2 converts a column of text before it compares
   */
  record Value(String text, boolean isText) {}

  /** For SQL that has no markers. */
  static List<ValueTest> in(List<Part> parts) {
    return in(parts, List.of(), List.of());
  }

  /**
   * @param values one for each marker among the tokens
   */
  static List<ValueTest> in(
      List<Part> parts, List<Token> tokens, List<? extends @Nullable Object> values) {
    Map<Token, String> markers = new HashMap<>();
    Iterator<? extends @Nullable Object> bound = values.iterator();
    for (Token token : tokens) {
      Object value = token.kind() == Token.Kind.MARKER && bound.hasNext() ? bound.next() : null;
      if (value != null) {
        markers.put(token, value.toString());
      }
    }
    Finder finder = new Finder(markers, new ArrayList<>());
    finder.read(new Group("", parts));
    return finder.found();
  }

  /** The keyword, symbol or name at a place, or else the empty text. */
  static String word(List<Part> parts, int at) {
    return at >= 0 && at < parts.size() ? parts.get(at).word() : "";
  }

  private record Finder(Map<Token, String> markers, List<ValueTest> found) {
    private static final Set<String> EQUALITIES = Set.of("=", "<>", "!=");
    private static final Set<String> RANGES = Set.of("<", "<=", ">", ">=");
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "||", "CONCAT");

    /** These leave digits and leading blanks as they are. The empty name is a parenthesis. */
    private static final Set<String> HARMLESS =
        Set.of("", "UPPER", "UCASE", "LOWER", "LCASE", "RTRIM", "COALESCE", "IFNULL", "NULLIF");

    void read(Group group) {
      List<Part> parts = group.parts();
      for (int at = 0; at < parts.size(); at++) {
        if (isWholeOperand(parts, at) && bare(parts.get(at)) instanceof ColumnUse column) {
          test(column, group, at).ifPresent(found::add);
        }
        if (parts.get(at) instanceof Group inner) {
          read(inner);
        }
      }
    }

    private Optional<ValueTest> test(ColumnUse column, Group group, int at) {
      List<Part> parts = group.parts();
      int next = word(parts, at + 1).equals("NOT") ? at + 2 : at + 1;
      String operator = word(parts, next);
      Kind kind = Kind.EQUALITY;
      IntStream places;
      if (operator.equals("IN")
          && next + 1 < parts.size()
          && parts.get(next + 1) instanceof Group list) {
        return word(list.parts(), 0).matches("SELECT|WITH")
            ? Optional.empty()
            : Optional.of(of(column, kind, list.parts(), IntStream.range(0, list.parts().size())));
      } else if (group.isCase() && at == 0) {
        places = IntStream.range(0, parts.size()).filter(i -> word(parts, i - 1).equals("WHEN"));
      } else if (operator.equals("BETWEEN")) {
        kind = Kind.RANGE;
        places = IntStream.of(next + 1, next + 3);
      } else if (operator.equals("LIKE")) {
        kind = Kind.PATTERN;
        places = IntStream.of(next + 1);
      } else if (operator.equals("IS")) {
        int distinct = word(parts, next + 1).equals("NOT") ? next + 2 : next + 1;
        places = IntStream.of(distinct + 2).filter(i -> word(parts, distinct).equals("DISTINCT"));
      } else {
        boolean follows = EQUALITIES.contains(operator) || RANGES.contains(operator);
        String sign = follows ? operator : word(parts, at - 1);
        if (!EQUALITIES.contains(sign) && !RANGES.contains(sign)) {
          return Optional.empty();
        }
        kind = RANGES.contains(sign) ? Kind.RANGE : kind;
        places = IntStream.of(follows ? next + 1 : at - 2);
      }
      return Optional.of(of(column, kind, parts, places));
    }

    private ValueTest of(ColumnUse column, Kind kind, List<Part> parts, IntStream places) {
      List<Part> operands = places.boxed().flatMap(at -> operand(parts, at)).toList();
      return new ValueTest(
          column,
          kind,
          operands.stream().flatMap(this::value).toList(),
          operands.stream()
              .filter(part -> operands.size() == 1 && part instanceof ColumnUse)
              .map(ColumnUse.class::cast)
              .toList());
    }

    private static Stream<Part> operand(List<Part> parts, int at) {
      if (at < 0 || at >= parts.size()) {
        return Stream.of();
      }
      if (parts.get(at).is("-")
          && word(parts, at - 1).matches("[<>=,]+|!=|BETWEEN|AND")
          && at + 1 < parts.size()
          && parts.get(at + 1) instanceof Word number
          && number.token().kind() == Token.Kind.NUMBER
          && !ARITHMETIC.contains(word(parts, at + 2))) {
        return Stream.of(new Word(new Token(Token.Kind.NUMBER, "-" + number.token().text(), 0)));
      }
      return isWholeOperand(parts, at) ? Stream.of(bare(parts.get(at))) : Stream.of();
    }

    private Stream<Value> value(Part operand) {
      Part part = bare(operand);
      if (part instanceof Group call && call.head().equals("TRIM") && call.parts().size() == 1) {
        return value(call.parts().get(0)).map(value -> new Value(value.text().strip(), true));
      }
      if (part instanceof Group cast
          && cast.head().equals("CAST")
          && word(cast.parts(), 1).equals("AS")) {
        boolean text = word(cast.parts(), 2).matches(".*(CHAR|GRAPHIC).*");
        return value(cast.parts().get(0)).map(value -> new Value(value.text(), text));
      }
      if (!(part instanceof Word word)) {
        return Stream.of();
      }
      String text = word.token().text();
      return switch (word.token().kind()) {
        case NUMBER -> Stream.of(new Value(text, false));
        case STRING ->
            text.matches("(?is)N?'.*'")
                ? Stream.of(
                    new Value(
                        text.substring(text.indexOf('\'') + 1, text.length() - 1)
                            .replace("''", "'"),
                        true))
                : Stream.of();
        // A marker takes the type of the column, whatever was sent for it.
        case MARKER ->
            Stream.ofNullable(markers.get(word.token())).map(bound -> new Value(bound, true));
        default -> Stream.of();
      };
    }

    private static Part bare(Part part) {
      return part instanceof Group call
              && HARMLESS.contains(call.head())
              && (call.parts().size() == 1
                  || (!call.head().isEmpty() && word(call.parts(), 1).equals(",")))
          ? bare(call.parts().get(0))
          : part;
    }

    private static boolean isWholeOperand(List<Part> parts, int at) {
      return !ARITHMETIC.contains(word(parts, at - 1)) && !ARITHMETIC.contains(word(parts, at + 1));
    }
  }
}
