package io.db2imcp.semantics;

import io.db2imcp.semantics.model.CommonTables;
import io.db2imcp.semantics.model.Refusals;
import io.db2imcp.sql.Names;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The last step of the statement: which groups are kept, and in what order.
 *
 * @param shown the figures of the result
 */
record Selection(Question question, List<Split> splits, List<Figure> shown) {
  private static final Pattern SORT_KEY = Pattern.compile("(-?)(\\S+)(?:\\s+(asc|desc))?");
  private static final String RANK = "\"the rank\"";

  List<String> columns() {
    return Stream.concat(splits.stream().map(Split::name), shown.stream().map(Figure::name))
        .toList();
  }

  /**
   * @param having tests of the table's figures
   */
  String sql(String table, List<String> having, CommonTables common) {
    String columns = columns().stream().map(Names::quote).collect(Collectors.joining(", "));
    String from =
        "FROM " + table + (having.isEmpty() ? "" : "\nWHERE " + String.join(" AND ", having));
    String order = order();
    Question.Top top = question.top();
    if (top != null) {
      String ranked =
          common.add(
              "ranked",
              "SELECT %s, ROW_NUMBER() OVER (%sORDER BY %s) AS %s\n%s"
                  .formatted(columns, partition(top), order, RANK, from));
      from = "FROM %s WHERE %s <= %s".formatted(ranked, RANK, top.n());
    }
    return common.before(
        "SELECT " + columns + " " + from + (order.isEmpty() ? "" : "\nORDER BY " + order));
  }

  private String partition(Question.Top top) {
    List<String> names = splits.stream().map(Split::name).toList();
    Set<String> per = new LinkedHashSet<>();
    for (String written : top.per()) {
      List<String> named = called(written.strip().toLowerCase(Locale.ROOT), names);
      if (named.size() != 1) {
        throw Refusals.bad(
            "top.per cannot use \"%s\". Give dimensions that are in by: %s.",
            written, names.isEmpty() ? "there are none" : String.join(", ", names));
      }
      per.add(Names.quote(named.get(0)));
    }
    if (per.size() == splits.size()) {
      throw Refusals.bad(
          "top needs a dimension in by that is not in per: the one whose first values are wanted.");
    }
    return per.isEmpty() ? "" : "PARTITION BY " + String.join(", ", per) + " ";
  }

  /** The splits come last, which makes the order total. Db2 sorts nulls high; here they end. */
  private String order() {
    boolean largestFirst = question.orderBy().isBlank() && question.top() != null;
    String orderBy = largestFirst ? shown.get(0).name() + " desc" : question.orderBy();
    Map<String, String> keys = new LinkedHashMap<>();
    for (String written : orderBy.isBlank() ? new String[0] : orderBy.split(",")) {
      Matcher key = SORT_KEY.matcher(written.strip().toLowerCase(Locale.ROOT));
      List<String> named = key.matches() ? called(key.group(2), columns()) : List.of();
      if (named.size() != 1) {
        throw Refusals.bad(
            "order_by cannot use \"%s\". Give one of %s, then asc or desc.",
            written.strip(), String.join(", ", columns()));
      }
      boolean descending = !key.group(1).isEmpty() || "desc".equals(key.group(3));
      String template = descending ? "CASE WHEN %1$s IS NULL THEN 1 ELSE 0 END, %1$s DESC" : "%s";
      keys.putIfAbsent(named.get(0), template.formatted(Names.quote(named.get(0))));
    }
    splits.forEach(split -> keys.putIfAbsent(split.name(), split.quoted()));
    return String.join(", ", keys.values());
  }

  /** A date's name alone also means its periods. */
  private static List<String> called(String name, List<String> columns) {
    return columns.contains(name)
        ? List.of(name)
        : columns.stream().filter(column -> column.startsWith(name + ":")).toList();
  }
}
