package io.db2imcp.semantics.model;

import io.db2imcp.business.DateFormat;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.warning.StoredDateTests;
import io.db2imcp.semantics.date.DateColumn;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rows of one table, with the joins that are needed for the values asked of it so far. A joined
 * table shows only lower-case names, so a plain name can only mean this table's own column.
 */
public final class RowSource {
  private final Model model;
  private final ModelTable table;
  private final Uses uses;
  private final Map<Join, JoinedTable> joined = new LinkedHashMap<>();
  private final Set<List<Join>> valuePaths = new LinkedHashSet<>();

  public RowSource(Model model, ModelTable table, Uses uses) {
    this.model = model;
    this.table = table;
    this.uses = uses;
  }

  Uses uses() {
    return uses;
  }

  /**
   * A value of the table at the end of some joins. It is worked out in that table, so it is null
   * for a row without a match, whatever the expression would make of nulls.
   */
  public String at(List<Join> path, Function<RowSource, String> value) {
    if (path.isEmpty()) {
      return value.apply(this);
    }
    JoinedTable next = join(path.get(0));
    return next.show(next.rows().at(path.subList(1, path.size()), value));
  }

  /**
   * The joins, other than foreign keys, by which the operator's SQL has read other tables' columns.
   */
  public Set<List<Join>> valuePaths() {
    return valuePaths;
  }

  /** A value that is null where a row has no match along the join. */
  public String matchedKey(Join join) {
    return join(join).key();
  }

  private JoinedTable join(Join join) {
    uses.add(join);
    return joined.computeIfAbsent(
        join,
        first ->
            new JoinedTable(
                join, new RowSource(model, join.to(), uses), "j" + (joined.size() + 1)));
  }

  /** The operator's expression over these rows. */
  String value(SqlExpression sql, Map<TableName, String> via, String subject) {
    return sql.readingBytes().with(use -> value(use, via, subject));
  }

  /**
   * What a column in the operator's SQL means.
   *
   * @param subject the definition that the SQL belongs to
   */
  public String value(SqlExpression.ColumnUse use, Map<TableName, String> via, String subject) {
    List<Join> path = model.pathTo(use.qualifiers(), table, via, subject);

    if (!path.stream().allMatch(join -> join.kind() == Join.Kind.FOREIGN_KEY)) {
      valuePaths.add(path);
    }
    return at(
        path,
        rows -> {
          Column column = rows.table.column(use.name(), subject);
          return switch (use.reading()) {
            case VALUE -> rows.trueValue(column, subject);
            case DATE -> rows.date(column, subject);
            case BYTES -> Literals.bytes(column);
          };
        });
  }

  /**
   * The column that a name in the operator's SQL means, with its date format. Empty if there is
   * none.
   */
  public Optional<StoredDateTests.Named> named(
      SqlExpression.ColumnUse use, Map<TableName, String> via, String subject) {
    ModelTable end = tableOf(use, via, subject);
    return end.findColumn(use.name())
        .map(
            column ->
                new StoredDateTests.Named(
                    end.name() + "." + column.name(),
                    column,
                    end.annotation().map(about -> about.format(column)).orElse(null)));
  }

  /** The table that has a column which the operator's SQL names. */
  public ModelTable tableOf(
      SqlExpression.ColumnUse use, Map<TableName, String> via, String subject) {
    List<Join> path = model.pathTo(use.qualifiers(), table, via, subject);
    return path.isEmpty() ? table : path.get(path.size() - 1).to();
  }

  public boolean isJoined(SqlExpression.ColumnUse use) {
    return !use.qualifiers().isEmpty() && !table.isCalled(use.qualifiers());
  }

  String read(Column column) {
    return table.read(column);
  }

  /** A multiplication keeps every digit, where a division would not. */
  String trueValue(Column column, String subject) {
    int decimals = table.annotation().map(about -> about.decimals(column)).orElse(0);
    if (decimals > 0 && Storage.of(column) != Storage.NUMBER) {
      throw Refusals.unusable(
          subject,
          "%s.%s is listed under decimals, but holds no numbers."
              .formatted(table.name(), column.name()));
    }
    return decimals == 0
        ? read(column)
        : "(%s * %s)"
            .formatted(read(column), BigDecimal.ONE.movePointLeft(decimals).toPlainString());
  }

  private String date(Column column, String subject) {
    DateFormat format = table.annotation().map(about -> about.format(column)).orElse(null);
    String name = table.name() + "." + column.name();
    uses.add(new Uses.Date(table, "The column " + name, format, column, rows -> read(column)));
    return DateColumn.of(format, column, read(column))
        .orElseThrow(
            () ->
                Refusals.unusable(
                    subject, "DATE_OF needs a format that fits " + name + ", under formats."))
        .decoded();
  }

  /** FROM and WHERE, with the table's filters. Ask for every value first. */
  public String from(List<String> tests, CommonTables common) {
    return from(
        Stream.concat(table.filters().stream().map(filter -> "(" + filter + ")"), tests.stream())
            .toList(),
        table.correlation(),
        common);
  }

  /** FROM and WHERE over all the rows, with those that the table's filters exclude. */
  public String unfiltered(String test, CommonTables common) {
    return from(List.of(test), table.correlation(), common);
  }

  /** FROM and WHERE, with only these tests. */
  String from(List<String> tests, String correlation, CommonTables common) {
    return "FROM "
        + table.reference(common)
        + " AS "
        + correlation
        + joined.values().stream().map(join -> join.sql(common)).collect(Collectors.joining())
        + (tests.isEmpty() ? "" : "\nWHERE " + String.join("\n  AND ", tests));
  }

  /** A statement that groups by one value and does nothing else, to check the value by. */
  public SubmittedSql distinct(Function<RowSource, String> value) {
    CommonTables common = model.commonTables();
    String select = "SELECT DISTINCT " + value.apply(this) + " AS \"value\"\n";
    return SubmittedSql.byServer(
        common.before(select + from(List.of(), table.correlation(), common)));
  }
}
