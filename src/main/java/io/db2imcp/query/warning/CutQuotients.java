package io.db2imcp.query.warning;

import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the divisions and averages whose decimals Db2 cuts off. The result's own types cannot show
 * that, since a later product or cast hides it, so the type of each operand is worked out here. An
 * operand of unknown type gives no warning.
 */
final class CutQuotients {
  /** With fewer decimals than this a quotient is always cut; with the next, never. */
  private static final int TOO_FEW_DECIMALS = 2;

  private static final int ENOUGH_DECIMALS = 6;
  private static final int LONGEST_QUOTE = 160;

  private static final Set<String> DATE_PARTS =
      Names.setOf(
          "YEAR MONTH DAY QUARTER WEEK WEEK_ISO DAYOFYEAR DAYOFMONTH DAYOFWEEK DAYOFWEEK_ISO HOUR MINUTE SECOND");
  private static final Set<String> COUNTS =
      Names.setOf(
          "COUNT DAYS JULIAN_DAY LENGTH MIDNIGHT_SECONDS TIMESTAMPDIFF ROW_NUMBER RANK DENSE_RANK");
  private static final Set<String> LIKE_FIRST =
      Names.setOf("ABS NULLIF ROUND TRUNC TRUNCATE LAG LEAD FIRST_VALUE LAST_VALUE");
  private static final Set<String> LIKE_ALL =
      Names.setOf("COALESCE IFNULL VALUE NVL MIN MAX LEAST GREATEST");

  /** Whoever gives a quotient to one of these wants only its whole part. */
  private static final Set<String> WANT_WHOLE =
      Names.setOf("INTEGER INT SMALLINT BIGINT MOD FLOOR DIGITS");

  /** An expression of a list, with the word before it. */
  private record Value(@Nullable ExactNumber type, @Nullable Part after, String alias) {}

  private final NamedColumns columns;
  private final Set<String> warnings = new LinkedHashSet<>();

  /** The result columns of each WITH definition. */
  private final Map<String, Map<String, Optional<ExactNumber>>> commonTables = new HashMap<>();

  private CutQuotients(NamedColumns columns) {
    this.columns = columns;
  }

  static List<String> in(List<Part> statement, NamedColumns columns) {
    if (!divides(statement)) {
      return List.of();
    }
    CutQuotients finder = new CutQuotients(columns);
    finder.new Level(statement, Map.of(), false).read();
    return List.copyOf(finder.warnings);
  }

  private static boolean divides(List<Part> parts) {
    for (Part part : parts) {
      if (part instanceof Group group
          ? group.head().equals("AVG") || divides(group.parts())
          : part.is("/")) {
        return true;
      }
    }
    return false;
  }

  /** The parts between one pair of parentheses. */
  private final class Level {
    private final List<Part> parts;
    private final boolean wantsWhole;

    /** The columns of inner queries that are in reach, which hide those of the tables. */
    private final Map<String, Optional<ExactNumber>> derived;

    private final List<Value> values = new ArrayList<>();
    private final Map<Part, Level> queries = new IdentityHashMap<>();
    private int at;

    Level(List<Part> parts, Map<String, Optional<ExactNumber>> outer, boolean wantsWhole) {
      this.parts = parts;
      this.wantsWhole = wantsWhole;
      derived = new HashMap<>(outer);
    }

    Level read() {
      readTables();
      while (at < parts.size()) {
        if (isOperand(at)) {
          Part before = at == 0 ? null : parts.get(at - 1);
          ExactNumber type = sum();
          values.add(new Value(type, before, name(isAt(at, "AS") ? at + 1 : at)));
        } else {
          at++;
        }
      }
      return this;
    }

    /** A select list comes before the tables whose columns it names, so those are read first. */
    private void readTables() {
      for (int i = 1; i < parts.size(); i++) {
        boolean isTable = Stream.of("FROM", "JOIN", ",", "LATERAL").anyMatch(parts.get(i - 1)::is);
        if (parts.get(i) instanceof Group group && isQuery(group)) {
          if (isAt(i - 1, "AS") && i > 1) {
            Group names = parts.get(i - 2) instanceof Group list ? list : null;
            commonTables.put(name(names == null ? i - 2 : i - 3), query(group).results(names));
          } else if (isTable && parts.subList(0, i).stream().anyMatch(part -> part.is("FROM"))) {
            derived.putAll(query(group).results(null));
          }
        } else if (isTable) {
          derived.putAll(commonTables.getOrDefault(name(i), Map.of()));
        }
      }
    }

    private Level query(Group group) {
      return queries.computeIfAbsent(
          group, first -> new Level(group.parts(), derived, false).read());
    }

    private Map<String, Optional<ExactNumber>> results(@Nullable Group columnList) {
      Map<String, Optional<ExactNumber>> results = new HashMap<>(derived);
      List<Value> items =
          values.stream().filter(value -> follows(value, "SELECT", "DISTINCT", ",")).toList();
      for (int i = 0; i < items.size(); i++) {
        String name =
            columnList != null && 2 * i < columnList.parts().size()
                ? nameOf(columnList.parts().get(2 * i))
                : items.get(i).alias();
        results.put(name, Optional.ofNullable(items.get(i).type()));
      }
      return results;
    }

    private @Nullable ExactNumber sum() {
      ExactNumber type = product();
      while ((isAt(at, "+") || isAt(at, "-")) && isOperand(at + 1)) {
        at++;
        ExactNumber next = product();
        type = type == null || next == null ? null : type.apply("+", next);
      }
      return type;
    }

    private @Nullable ExactNumber product() {
      int start = at;
      ExactNumber type = operand();
      while ((isAt(at, "*") || isAt(at, "/")) && isOperand(at + 1)) {
        boolean divides = isAt(at++, "/");
        // A marker takes the type of the other operand.
        boolean marker =
            parts.get(at) instanceof Word word && word.token().kind() == Token.Kind.MARKER;
        ExactNumber read = operand();
        ExactNumber next = marker ? type : read;
        ExactNumber result =
            type == null || next == null ? null : type.apply(divides ? "/" : "*", next);
        if (divides
            && type != null
            && result != null
            && !type.digits()
            && result.scale()
                < Math.max(TOO_FEW_DECIMALS, Math.min(type.scale(), ENOUGH_DECIMALS))) {
          warn(start, result, "the dividend, as in CAST(x AS DECFLOAT) / y");
        }
        type = result;
      }
      return type;
    }

    private @Nullable ExactNumber operand() {
      while (isAt(at, "-") || isAt(at, "+")) {
        at++;
      }
      int start = at;
      Part part = parts.get(at++);
      if (part instanceof ColumnUse use) {
        return derived
            .getOrDefault(use.name(), columns.find(use).map(CutQuotients::typeOf))
            .orElse(null);
      }
      if (!(part instanceof Group group)) {
        Token token = ((Word) part).token();
        return token.kind() == Token.Kind.NUMBER ? ExactNumber.ofConstant(token.text()) : null;
      }
      ExactNumber type = call(group);
      if (group.head().equals("AVG") && type != null && type.integer()) {
        warn(start, type, "the argument, as in AVG(CAST(x AS DECFLOAT))");
      }
      if (isAt(at, "OVER") && isOperand(at + 1)) {
        at++;
        operand();
      }
      return type;
    }

    private @Nullable ExactNumber call(Group group) {
      String head = group.head();
      List<Part> inner = group.parts();
      int as =
          head.equals("CAST")
              ? IntStream.range(0, inner.size() - 1)
                  .filter(i -> inner.get(i).is("AS"))
                  .findFirst()
                  .orElse(-1)
              : -1;
      String target = as < 0 ? head : nameOf(inner.get(as + 1));
      List<Value> arguments =
          (isQuery(group)
                  ? query(group)
                  : new Level(
                          inner,
                          derived,
                          WANT_WHOLE.contains(target) || (wantsWhole && head.isEmpty()))
                      .read())
              .values;
      ExactNumber first = arguments.isEmpty() ? null : arguments.get(0).type();
      if (group.isCase() || LIKE_ALL.contains(head)) {
        List<Value> results =
            arguments.stream()
                .filter(value -> !group.isCase() || follows(value, "THEN", "ELSE"))
                .toList();
        return results.stream().anyMatch(value -> value.type() == null)
            ? null
            : results.stream()
                .map(value -> Objects.requireNonNull(value.type()))
                .reduce(ExactNumber::or)
                .orElse(null);
      }
      if (head.isEmpty() || LIKE_FIRST.contains(head)) {
        return first;
      }
      if (COUNTS.contains(head) || DATE_PARTS.contains(head)) {
        return COUNTS.contains(head) ? ExactNumber.INTEGER : ExactNumber.DIGITS;
      }
      return switch (head) {
        case "SUM" -> first == null ? null : first.sum();
        case "AVG" -> first == null ? null : first.average();
        case "COUNT_BIG" -> ExactNumber.decimal(31, 0);
        case "MOD" -> first == null ? null : first.asDigits();
        default ->
            converted(
                target,
                as < 0
                    ? inner.subList(Math.min(1, inner.size()), inner.size())
                    : inner.subList(as + 1, inner.size()),
                inner);
      };
    }

    /**
     * @param size holds the precision and the scale, if they are given
     */
    private @Nullable ExactNumber converted(String type, List<Part> size, List<Part> whole) {
      List<Part> listed =
          size.size() > 1
                  && size.get(size.size() - 1) instanceof Group list
                  && list.head().isEmpty()
              ? list.parts()
              : size.stream().dropWhile(part -> !part.is(",")).toList();
      List<Integer> numbers =
          listed.stream()
              .map(CutQuotients::nameOf)
              .filter(text -> text.matches("\\d{1,2}"))
              .map(Integer::valueOf)
              .toList();
      ExactNumber result =
          ExactNumber.of(
              type,
              numbers.isEmpty() ? 15 : numbers.get(0),
              numbers.size() < 2 ? 0 : numbers.get(1));
      boolean ofDate =
          SqlExpression.columnsIn(whole).stream()
              .anyMatch(use -> columns.find(use).flatMap(NamedColumns.Found::format).isPresent());
      return result != null && ofDate ? result.asDigits() : result;
    }

    private void warn(int start, ExactNumber result, String cast) {
      if (!wantsWhole) {
        warnings.add(
            "The decimals of %s were cut: Db2 keeps %s, and does not round. To keep them, cast %s."
                .formatted(
                    StringUtils.abbreviate(
                        SqlExpression.write(parts.subList(start, at), ColumnUse::toString),
                        LONGEST_QUOTE),
                    result.scale() == 0 ? "none" : "only " + result.scale(),
                    cast));
      }
    }

    private boolean isOperand(int index) {
      if (index >= parts.size()) {
        return false;
      }
      return !(parts.get(index) instanceof Word word)
          || word.token().kind() == Token.Kind.NUMBER
          || word.token().kind() == Token.Kind.MARKER
          || ((word.is("-") || word.is("+")) && isOperand(index + 1));
    }

    private boolean isAt(int index, String word) {
      return index < parts.size() && parts.get(index).is(word);
    }

    private String name(int index) {
      return index >= 0 && index < parts.size() ? nameOf(parts.get(index)) : "";
    }
  }

  private static @Nullable ExactNumber typeOf(NamedColumns.Found found) {
    ExactNumber type = ExactNumber.of(found.column());
    return type != null && found.format().isPresent() ? type.asDigits() : type;
  }

  private static boolean isQuery(Group group) {
    return group.head().isEmpty()
        && !group.parts().isEmpty()
        && Stream.of("SELECT", "WITH", "VALUES").anyMatch(group.parts().get(0)::is);
  }

  private static boolean follows(Value value, String... words) {
    Part before = value.after();
    return before != null && Stream.of(words).anyMatch(before::is);
  }

  private static String nameOf(Part part) {
    return part instanceof Word word ? word.token().name() : "";
  }
}
