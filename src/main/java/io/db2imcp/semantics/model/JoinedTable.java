package io.db2imcp.semantics.model;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One outer join, which drops no row and repeats none.
 *
 * <p>Where Db2 does not enforce the key, old files often repeat it. So the joined table's filters
 * apply, and what is left is made one row. A value on which the repeats disagree is unknown.
 */
final class JoinedTable {
  private final Join join;
  private final RowSource rows;
  private final String alias;
  private final JoinKeys keys;

  /** The SQL of each column that the joined table shows, the key first. */
  private final List<String> shown;

  JoinedTable(Join join, RowSource rows, String alias) {
    this.join = join;
    this.rows = rows;
    this.alias = alias;
    keys = JoinKeys.of(join);
    shown = new ArrayList<>(keys.theirs());
  }

  /** The tests that the rows of a joined table must pass. */
  static List<String> conditions(Join join) {
    SqlExpression list = join.lookup() == null ? null : join.lookup().where();
    return Stream.concat(
            Stream.ofNullable(list).map(SqlExpression::sql),
            join.unique() ? Stream.of() : join.to().filters().stream())
        .map(condition -> "(" + condition + ")")
        .toList();
  }

  RowSource rows() {
    return rows;
  }

  String key() {
    return show(shown.get(0));
  }

  /** How the joining table refers to a value of this one. */
  String show(String value) {
    if (!shown.contains(value)) {
      shown.add(value);
    }
    List<String> found =
        IntStream.range(0, keys.attempts().size())
            .mapToObj(attempt -> reference(attempt, shown.indexOf(value)))
            .toList();
    return found.size() == 1 ? found.get(0) : "COALESCE(" + String.join(", ", found) + ")";
  }

  /** A row makes a further attempt only if the earlier ones found nothing. */
  String sql(CommonTables common) {
    String table = common.add("joined", query(common));
    if (!join.unique() && shown.size() > keys.theirs().size()) {
      rows.uses().add(disagreement(common.fresh()));
    }
    StringBuilder sql = new StringBuilder();
    for (int attempt = 0; attempt < keys.attempts().size(); attempt++) {
      List<String> on = new ArrayList<>();
      for (String ours : keys.attempts().get(attempt)) {
        on.add(reference(attempt, on.size()) + " = " + ours);
      }
      IntStream.range(0, attempt).forEach(earlier -> on.add(reference(earlier, 0) + " IS NULL"));
      sql.append(
          "\nLEFT JOIN %s AS %s ON %s".formatted(table, alias(attempt), String.join(" AND ", on)));
    }
    return sql.toString();
  }

  private String query(CommonTables common) {
    List<String> items = new ArrayList<>();
    for (String value : shown) {
      String template =
          join.unique() || items.size() < keys.theirs().size()
              ? "%s"
              : "CASE WHEN MIN(%1$s) = MAX(%1$s) THEN MIN(%1$s) END";
      items.add(template.formatted(value) + " AS " + column(items.size()));
    }
    List<String> conditions = conditions(join);
    boolean skipsFilters =
        conditions.isEmpty()
            && !join.to().annotation().map(Annotation::filters).orElse(List.of()).isEmpty();
    return "SELECT "
        + String.join(", ", items)
        + "\n"
        + rows.from(
            conditions,
            skipsFilters ? Names.quote(Annotation.Filter.UNFILTERED) : join.to().correlation(),
            common)
        + (join.unique() ? "" : "\nGROUP BY " + String.join(", ", keys.theirs()));
  }

  /** A key whose rows disagree is most often one that lacks a column, such as the company. */
  private Probe disagreement(CommonTables common) {
    String key = String.join(", ", keys.theirs());
    String query =
        "SELECT %1$s\n%2$s\nGROUP BY %1$s HAVING %3$s\nORDER BY %1$s"
            .formatted(
                key,
                rows.from(conditions(join), join.to().correlation(), common),
                shown.stream()
                    .skip(keys.theirs().size())
                    .map("MIN(%1$s) <> MAX(%1$s)"::formatted)
                    .collect(Collectors.joining(" OR ")));
    String effect =
        join.lookup() != null
            ? "Such codes are shown without labels. Check that the lookup's where picks one list."
            : "Those values are null, so rows with such a key fall in the null group, meet no condition on them, and are left out of a figure that uses them. Check whether the relation lacks a column of the key.";
    return Probe.forExample(
        join.subject(),
        common.before(query),
        example ->
            "%s finds several rows that disagree for some keys, such as %s. %s"
                .formatted(join.subject(), example, effect));
  }

  private String reference(int attempt, int index) {
    return alias(attempt) + "." + column(index);
  }

  private String alias(int attempt) {
    return Names.quote(attempt == 0 ? alias : alias + "_" + (attempt + 1));
  }

  private static String column(int index) {
    return Names.quote("c" + (index + 1));
  }
}
