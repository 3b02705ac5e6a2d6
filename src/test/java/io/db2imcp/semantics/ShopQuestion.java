package io.db2imcp.semantics;

import io.db2imcp.semantics.RandomShops.Fact;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/**
 * A random question about {@link RandomShops}, and its answer by plain Java. To find prior figures
 * it moves each row forward, where the server moves the conditions back.
 */
final class ShopQuestion {
  private static final List<String> OF_TILL =
      List.of("takings", "receipts", "basket", "price", "footfall", "shops", "tendered");
  private static final List<String> OTHERS = List.of("held", "refunds", "net", "net_each", "cover");
  private static final Set<String> CAN_RUN =
      Set.of("takings", "receipts", "footfall", "tendered", "refunds", "net", "net_each");
  private static final Map<String, Integer> MONTHS =
      Map.of("month", 1, "quarter", 3, "year", 12, "fiscal_quarter", 3, "fiscal_year", 12);

  final Map<String, Object> arguments = new LinkedHashMap<>();
  final List<String> by = new ArrayList<>();
  private final Random random;
  private final List<Fact> facts;
  private final List<String> metrics;
  private final List<Object> where = new ArrayList<>();
  private final String grain;
  private Predicate<Fact> passes = fact -> true;
  private Predicate<LocalDate> inPeriod = date -> true;
  private UnaryOperator<LocalDate> forward;
  private boolean cumulative;
  private BigDecimal least;
  private int top;

  ShopQuestion(Random random, List<Fact> facts) {
    this.random = random;
    this.facts = facts;
    boolean onlyTill = random.nextBoolean();
    metrics =
        random
            .ints(1 + random.nextInt(3), 0, 100)
            .mapToObj(
                i ->
                    onlyTill ? OF_TILL.get(i % 7) : i < 30 ? OF_TILL.get(i % 6) : OTHERS.get(i % 5))
            .distinct()
            .toList();
    grain =
        pick("", "", "day", "week", "month", "quarter", "year", "fiscal_quarter", "fiscal_year");
    Stream.of("area", "shop", "large").filter(dimension -> random.nextInt(4) == 0).forEach(by::add);
    if (metrics.contains("tendered") || (onlyTill && random.nextInt(4) == 0)) {
      by.add("kind");
    }
    if (!grain.isEmpty()) {
      by.add("day:" + grain);
    }
    addConditions(onlyTill);
    addComparison(addPeriod());
    cumulative = !grain.isEmpty() && CAN_RUN.containsAll(metrics) && random.nextBoolean();
    if (random.nextInt(4) == 0) {
      least = BigDecimal.valueOf(random.nextInt(20)).add(new BigDecimal("0.0005001"));
      arguments.put(
          "having", List.of(Map.of("metric", metrics.get(0), "op", ">", "values", List.of(least))));
    }
    if (!by.isEmpty() && random.nextInt(4) == 0) {
      top = 1 + random.nextInt(3);
      arguments.put("top", Map.of("n", top, "per", by.subList(0, by.size() - 1)));
    }
    arguments.putAll(
        Map.of(
            "metrics", metrics, "by", by, "where", where, "cumulative", cumulative, "limit", 5000));
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void addConditions(boolean onlyTill) {
    switch (random.nextInt(8)) {
      case 0 ->
          require(
              "area",
              "in",
              List.of("north", "X"),
              value -> "North".equals(value) || "X".equals(value));
      case 1 -> require("area", "!=", List.of("S2"), value -> !"South".equals(value));
      case 2 ->
          require(
              "shop",
              "between",
              List.of("7", "28"),
              value -> value != null && Integer.parseInt(value) <= 28);
      case 3 -> require("area", "contains", List.of("OU"), "South"::equals);
      case 4 -> require("large", "=", List.of("no"), "no"::equals);
      default -> {
        if (onlyTill) {
          require("kind", "not_in", List.of("Cash", "V"), "card"::equals);
        }
      }
    }
  }

  private void require(String dimension, String op, List<String> values, Predicate<String> test) {
    where.add(Map.of("dimension", dimension, "op", op, "values", values));
    passes = fact -> test.test(fact.dimensions().get(dimension));
  }

  /** The number of months that the condition spans; 0 if it is open or there is none. */
  private int addPeriod() {
    switch (random.nextInt(6)) {
      case 0:
        return period("=", List.of("2021"), "2021-01-01", "2021-12-31", 12);
      case 1:
        return period("=", List.of("FY2021-Q4"), "2021-01-01", "2021-03-31", 3);
      case 2:
        return period("between", List.of("2020-11", "2021-02"), "2020-11-01", "2021-02-28", 4);
      case 3:
        return period(">=", List.of("FY2021"), "2020-04-01", "2999-01-01", 0);
      default:
        return 0;
    }
  }

  private int period(String op, List<String> values, String first, String last, int months) {
    where.add(Map.of("dimension", "day", "op", op, "values", values));
    inPeriod =
        date ->
            date != null
                && !date.isBefore(LocalDate.parse(first))
                && !date.isAfter(LocalDate.parse(last));
    return months;
  }

  private void addComparison(int monthsAsked) {
    if ((grain.isEmpty() && monthsAsked == 0) || random.nextBoolean()) {
      return;
    }
    boolean byYear = random.nextBoolean();
    arguments.put("compare", byYear ? "previous_year" : "previous_period");
    if (grain.equals("day")) {
      forward =
          date ->
              !byYear
                  ? date.plusDays(1)
                  : MonthDay.from(date).equals(MonthDay.of(2, 29)) ? null : date.plusYears(1);
    } else if (grain.equals("week")) {
      forward =
          date ->
              !byYear
                  ? date.plusWeeks(1)
                  : date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR) == 53
                      ? null
                      : date.plus(1, IsoFields.WEEK_BASED_YEARS);
    } else {
      forward = date -> date.plusMonths(byYear ? 12 : MONTHS.getOrDefault(grain, monthsAsked));
    }
  }

  /** Each group's figures, by column. With top, a group whose figure ties may stand for another. */
  Map<List<String>, Map<String, BigDecimal>> answer() {
    Map<List<String>, List<Fact>> now = groups(date -> date);
    Map<List<String>, List<Fact>> before =
        forward == null ? Map.of() : groups(date -> date == null ? null : forward.apply(date));
    Map<List<String>, Map<String, BigDecimal>> answer = new HashMap<>();
    now.forEach(
        (group, rows) -> {
          boolean dated = grain.isEmpty() || group.get(group.size() - 1) != null;
          Map<String, BigDecimal> figures = new HashMap<>();
          for (String metric : metrics) {
            BigDecimal value = figure(metric, rows);
            figures.put(metric, value);
            if (forward != null) {
              BigDecimal prior =
                  dated ? figure(metric, before.getOrDefault(group, List.of())) : null;
              figures.put(metric + "_prior", prior);
              figures.put(
                  metric + "_change_pct",
                  value == null || prior == null
                      ? null
                      : ratio(value.subtract(prior).movePointRight(2), prior.abs()));
            }
            if (cumulative) {
              figures.put(metric + "_running", dated ? figure(metric, upTo(group, now)) : null);
            }
          }
          BigDecimal first = figures.get(metrics.get(0));
          if (least == null || (first != null && first.compareTo(least) > 0)) {
            answer.put(group, figures);
          }
        });
    return answer;
  }

  /** The first metric's figures that top keeps, by the groups of per; all figures without top. */
  Map<List<String>, List<String>> leading(
      Map<List<String>, Map<String, BigDecimal>> rows, boolean cut) {
    Map<List<String>, List<BigDecimal>> byGroup = new HashMap<>();
    rows.forEach(
        (group, figures) ->
            byGroup
                .computeIfAbsent(
                    top == 0 ? group : group.subList(0, group.size() - 1),
                    first -> new ArrayList<>())
                .add(figures.get(metrics.get(0))));
    Map<List<String>, List<String>> leading = new HashMap<>();
    byGroup.forEach(
        (group, figures) ->
            leading.put(
                group,
                figures.stream()
                    .sorted(Comparator.nullsLast(Comparator.reverseOrder()))
                    .limit(cut && top > 0 ? top : Long.MAX_VALUE)
                    .map(ShopQuestion::text)
                    .toList()));
    return leading;
  }

  static String text(BigDecimal figure) {
    return figure == null ? "null" : figure.setScale(8, RoundingMode.HALF_UP).toPlainString();
  }

  private static List<Fact> upTo(List<String> group, Map<List<String>, List<Fact>> all) {
    int last = group.size() - 1;
    return all.entrySet().stream()
        .filter(
            other ->
                other.getKey().subList(0, last).equals(group.subList(0, last))
                    && other.getKey().get(last) != null
                    && other.getKey().get(last).compareTo(group.get(last)) <= 0)
        .flatMap(other -> other.getValue().stream())
        .toList();
  }

  private Map<List<String>, List<Fact>> groups(UnaryOperator<LocalDate> counted) {
    List<Fact> asked =
        facts.stream()
            .filter(
                fact -> metrics.stream().anyMatch(metric -> files(metric).contains(fact.file())))
            .filter(fact -> inPeriod.test(counted.apply(fact.date())))
            .toList();
    Map<String, LocalDate> lastCount = new HashMap<>();
    asked.stream()
        .filter(fact -> fact.file().equals("shelf") && fact.date() != null)
        .forEach(
            fact ->
                lastCount.merge(label(counted.apply(fact.date())), fact.date(), ObjectUtils::max));
    Map<List<String>, List<Fact>> groups =
        new HashMap<>(by.isEmpty() ? Map.of(List.of(), new ArrayList<>()) : Map.of());
    for (Fact fact : asked) {
      String period = label(counted.apply(fact.date()));
      if (passes.test(fact)
          && (!fact.file().equals("shelf")
              || (fact.date() != null && fact.date().equals(lastCount.get(period))))) {
        groups
            .computeIfAbsent(
                by.stream()
                    .map(name -> name.startsWith("day") ? period : fact.dimensions().get(name))
                    .toList(),
                first -> new ArrayList<>())
            .add(fact);
      }
    }
    return groups;
  }

  private String label(LocalDate date) {
    if (grain.isEmpty() || date == null) {
      return null;
    }
    return grain.startsWith("fiscal_")
        ? "FY" + Totals.period(date.plusMonths(9), grain.substring(7))
        : Totals.period(date, grain);
  }

  private static String files(String metric) {
    return switch (metric) {
      case "held" -> "shelf";
      case "refunds" -> "back";
      case "net", "net_each" -> "till back";
      case "cover" -> "shelf till";
      default -> "till";
    };
  }

  private static BigDecimal figure(String metric, List<Fact> rows) {
    List<Fact> own = rows.stream().filter(fact -> fact.file().equals(files(metric))).toList();
    Function<Fact, BigDecimal> quantity = fact -> BigDecimal.valueOf(fact.quantity());
    return switch (metric) {
      case "takings", "tendered", "refunds" -> sum(own, Fact::amount);
      case "receipts" -> BigDecimal.valueOf(own.size());
      case "basket" -> ratio(sum(own, quantity), BigDecimal.valueOf(own.size()));
      case "price" -> ratio(sum(own, Fact::amount), sum(own, quantity));
      case "footfall" ->
          sum(own, fact -> fact.size() == null ? null : fact.size().multiply(quantity.apply(fact)));
      case "shops" ->
          BigDecimal.valueOf(
              own.stream()
                  .map(fact -> fact.dimensions().get("shop"))
                  .filter(Objects::nonNull)
                  .distinct()
                  .count());
      case "held" -> sum(own, quantity);
      case "net" ->
          Optional.ofNullable(figure("takings", rows))
              .map(
                  takings ->
                      takings.subtract(
                          Objects.requireNonNullElse(figure("refunds", rows), BigDecimal.ZERO)))
              .orElse(null);
      case "net_each" -> ratio(figure("net", rows), figure("receipts", rows));
      default -> ratio(figure("held", rows), figure("takings", rows));
    };
  }

  private static BigDecimal sum(List<Fact> rows, Function<Fact, BigDecimal> value) {
    return rows.stream().map(value).filter(Objects::nonNull).reduce(BigDecimal::add).orElse(null);
  }

  private static BigDecimal ratio(BigDecimal dividend, BigDecimal divisor) {
    return dividend == null || divisor == null || divisor.signum() == 0
        ? null
        : dividend.divide(divisor, MathContext.DECIMAL128);
  }
}
