package io.db2imcp.query.annotation;

import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.From;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Query;
import io.db2imcp.sql.tree.SelectItem;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds where a view's query scales a value, as with {@code / 100} or {@code 0.01}. Each result is
 * a number of decimals, here 2.
 */
record Factors(ParsedQuery parsed) {
  Set<Integer> anywhere() {
    return among(token -> true);
  }

  /** For a value that is made from the columns of tables alone. */
  Set<Integer> in(Expression value) {
    return among(constants(value).collect(Collectors.toSet())::contains);
  }

  /** For a value over inner queries: all but those in the named items that do not feed it. */
  Set<Integer> behind(Expression value) {
    List<SelectItem.Value> named =
        items(parsed.query()).filter(item -> item.alias() != null).toList();
    Set<String> feeding = new HashSet<>(names(value).toList());
    for (boolean grew = true; grew; ) {
      grew =
          feeding.addAll(
              named.stream()
                  .filter(item -> feeding.contains(item.alias()))
                  .flatMap(item -> names(item.expression()))
                  .toList());
    }
    Set<Token> foreign =
        named.stream()
            .filter(item -> !feeding.contains(item.alias()))
            .flatMap(item -> constants(item.expression()))
            .collect(Collectors.toCollection(HashSet::new));
    constants(value).forEach(foreign::remove);
    return among(token -> !foreign.contains(token));
  }

  private Set<Integer> among(Predicate<Token> wanted) {
    List<Token> tokens = parsed.tokens();
    Set<Integer> decimals = new HashSet<>();
    IntStream.range(0, tokens.size())
        .filter(at -> tokens.get(at).kind() == Token.Kind.NUMBER && wanted.test(tokens.get(at)))
        .filter(at -> tokens.get(at).text().matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?"))
        .forEach(
            at -> {
              BigDecimal number = new BigDecimal(tokens.get(at).text()).stripTrailingZeros();
              if (number.unscaledValue().equals(BigInteger.ONE)) {
                decimals.add(isDivisor(at) ? -number.scale() : number.scale());
              }
            });
    return decimals;
  }

  /** Also inside parentheses and calls, as in {@code / DECIMAL(100)}. The tree has no operators. */
  private boolean isDivisor(int at) {
    List<Token> tokens = parsed.tokens();
    int before = at - 1;
    while (before > 0 && tokens.get(before).is("(")) {
      before -= tokens.get(before - 1).isName() ? 2 : 1;
    }
    return before >= 0 && tokens.get(before).is("/");
  }

  private static Stream<SelectItem.Value> items(Query query) {
    if (query instanceof Query.With with) {
      return Stream.concat(
              with.tables().stream().map(Query.CommonTable::query), Stream.of(with.body()))
          .flatMap(Factors::items);
    }
    if (query instanceof Query.Ordered ordered) {
      return items(ordered.query());
    }
    if (query instanceof Query.SetOperation set) {
      return set.operands().stream().flatMap(Factors::items);
    }
    return query instanceof Query.Block block
        ? Stream.concat(
            block.items().stream()
                .filter(SelectItem.Value.class::isInstance)
                .map(SelectItem.Value.class::cast),
            block.from().stream().flatMap(Factors::items))
        : Stream.of();
  }

  private static Stream<SelectItem.Value> items(From from) {
    if (from instanceof From.Join join) {
      return Stream.concat(items(join.left()), items(join.right()));
    }
    return from instanceof From.Derived derived ? items(derived.query()) : Stream.of();
  }

  static Stream<Expression> parts(Expression value) {
    return Stream.concat(Stream.of(value), value.operands().stream().flatMap(Factors::parts));
  }

  private static Stream<String> names(Expression value) {
    return parts(value)
        .flatMap(
            part ->
                part instanceof Expression.Column column
                    ? Stream.of(column.name().last())
                    : Stream.of());
  }

  private static Stream<Token> constants(Expression value) {
    return parts(value)
        .flatMap(
            part ->
                part instanceof Expression.Constant constant
                    ? Stream.of(constant.token())
                    : Stream.of());
  }
}
