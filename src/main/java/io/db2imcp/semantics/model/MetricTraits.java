package io.db2imcp.semantics.model;

import io.db2imcp.business.Metric;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.SqlExpression.ColumnUse;
import io.db2imcp.business.SqlExpression.Group;
import io.db2imcp.business.SqlExpression.Part;
import io.db2imcp.business.SqlExpression.Word;
import io.db2imcp.sql.Token;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What follows from the way a metric is written. */
public record MetricTraits(MetricModel model) {
  private static final Set<String> TOTALS = Set.of("SUM", "COUNT", "COUNT_BIG");
  private static final Set<String> CASTS =
      Set.of("CAST", "DECIMAL", "DEC", "ZONED", "DECFLOAT", "DOUBLE", "ROUND");

  /** Whether the figures of some groups add up to that of the groups together. */
  public boolean addsUp(Metric metric) {
    return metric.balance() == null
        && !metric.sql().hasWindow()
        && isLinear(metric.sql().parts(), metric);
  }

  /** Whether it is a plain count, which is 0 where there are no rows. */
  public boolean counts(Metric metric) {
    return metric.sql().parts().size() == 1
        && metric.sql().parts().get(0) instanceof Group call
        && call.head().matches("COUNT(_BIG)?");
  }

  public boolean isQuotient(Metric metric) {
    return Quotients.isQuotient(
        metric.sql(), name -> metric.table() == null && isQuotient(operand(name)));
  }

  /** Its own only_by, and that of each metric that its formula uses. */
  public List<String> onlyBy(Metric metric) {
    return Stream.concat(
            metric.onlyBy().stream(),
            metric.operands().stream()
                .flatMap(name -> onlyBy(model.metric(name).orElseThrow()).stream()))
        .distinct()
        .toList();
  }

  public Metric operand(ColumnUse name) {
    return model.metric(Metric.nameOf(name)).orElseThrow();
  }

  /** Every term is one total, which constants may multiply or divide. */
  private boolean isLinear(List<Part> parts, Metric metric) {
    int totals = 0;
    Part before = null;
    for (Part part : parts) {
      boolean afterOperand = before != null && (!(before instanceof Word) || isNumber(before));
      if ((part.is("+") || part.is("-")) && afterOperand) {
        if (totals != 1) {
          return false;
        }
        totals = 0;
      } else if (!isConstant(part)) {
        if ((before != null && before.is("/")) || !isTotal(part, metric)) {
          return false;
        }
        totals++;
      }
      before = part.is("-") && !afterOperand ? before : part;
    }
    return totals == 1;
  }

  private boolean isTotal(Part part, Metric metric) {
    if (!(part instanceof Group group)) {
      return part instanceof ColumnUse name && metric.table() == null && addsUp(operand(name));
    }
    if (TOTALS.contains(group.head())) {
      return !group.parts().get(0).is("DISTINCT");
    }
    List<Part> value =
        group.parts().stream().takeWhile(inner -> !inner.is(",") && !inner.is("AS")).toList();
    String rest =
        SqlExpression.all(group.parts().subList(value.size(), group.parts().size()))
            .map(
                inner ->
                    inner instanceof Word word
                        ? word.token().name()
                        : inner instanceof Group ? "" : "?")
            .collect(Collectors.joining());
    // To cut a quotient, or to round to whole units, loses something in each group.
    boolean keepsTotal =
        CASTS.contains(group.head())
            ? SqlExpression.all(value).noneMatch(inner -> inner.is("/"))
                && rest.matches(".*,([2-9]|\\d\\d)|(AS)?(DECFLOAT|DOUBLE)\\d*")
            : group.head().matches("COALESCE|IFNULL|VALUE|NVL")
                ? rest.equals(",0")
                : group.head().isEmpty();
    return keepsTotal && isLinear(value, metric);
  }

  private static boolean isConstant(Part part) {
    return part instanceof Group group
        ? group.head().isEmpty() && group.parts().stream().allMatch(MetricTraits::isConstant)
        : isNumber(part) || Stream.of("+", "-", "*", "/").anyMatch(part::is);
  }

  private static boolean isNumber(Part part) {
    return part instanceof Word word && word.token().kind() == Token.Kind.NUMBER;
  }
}
