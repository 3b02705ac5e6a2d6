package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.SqlObject.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalog's rows about the data itself, measured when first asked for after a change. */
final class Statistics {
  /** What is known of a table since it last changed: the answers to H2 queries. */
  private record Measures(LocalDateTime changed, Map<String, String> answers) {}

  private final Dictionary dictionary;
  private final Connection h2;
  private final Map<Integer, Measures> measures = new ConcurrentHashMap<>();

  Statistics(Dictionary dictionary, Connection h2) {
    this.dictionary = dictionary;
    this.h2 = h2;
  }

  void forget(Table table) {
    measures.put(table.id(), new Measures(LocalDateTime.now(), new ConcurrentHashMap<>()));
  }

  private Measures of(Table table) {
    return measures.computeIfAbsent(
        table.id(), id -> new Measures(table.identity().created(), new ConcurrentHashMap<>()));
  }

  private Stream<Table> measured() {
    return dictionary.all(Table.class).filter(table -> !table.library().isSystem());
  }

  long rows(Table table, int member) {
    return Long.parseLong(
        Objects.requireNonNull(measure(table, "SELECT COUNT(*) FROM " + table.h2(member))));
  }

  @Nullable String count(String h2Source) {
    return ask("SELECT COUNT(*) FROM " + h2Source);
  }

  Stream<Row> tables() {
    return measured()
        .map(
            table ->
                sized(
                        table,
                        IntStream.range(0, table.members().size())
                            .mapToLong(member -> rows(table, member))
                            .sum())
                    .set("NUMBER_PARTITIONS", table.members().size())
                    .set("LAST_CHANGE_TIMESTAMP", of(table).changed())
                    .set(
                        "AVGROWSIZE",
                        table.columns().stream()
                                .anyMatch(
                                    column -> column.type().isString() && !column.type().isPadded())
                            ? -1
                            : FileViews.rowLength(table)));
  }

  Stream<Row> members() {
    return measured()
        .flatMap(
            table ->
                IntStream.range(0, table.members().size())
                    .mapToObj(
                        member ->
                            ofMember(table, member)
                                .set("TABLE_PARTITION", table.members().get(member))
                                .set("SYSTEM_TABLE_MEMBER", table.members().get(member))
                                .set("CREATE_TIMESTAMP", table.identity().created())
                                .set("LAST_CHANGE_TIMESTAMP", of(table).changed())
                                .set("PARTITION_NUMBER", member + 1)));
  }

  private Row ofMember(Table table, int member) {
    Row row = sized(table, rows(table, member));
    return FileViews.isSource(table)
        ? new ProgramViews(dictionary)
            .describing(row, table, table.members().get(member), of(table).changed())
        : row;
  }

  private static Row sized(Table table, long rows) {
    return Row.of(table)
        .set("PARTITION_TYPE", "")
        .set("NUMBER_ROWS", rows)
        .set("NUMBER_DELETED_ROWS", 0)
        .set("DATA_SIZE", FileViews.OBJECT_SIZE + rows * FileViews.rowLength(table));
  }

  /** As on a real system, not every column has statistics: none of an empty member, and no LOB. */
  Stream<Row> columns() {
    return measured()
        .flatMap(
            table ->
                IntStream.range(0, table.members().size())
                    .filter(member -> rows(table, member) > 0)
                    .boxed()
                    .flatMap(
                        member ->
                            IntStream.range(0, table.columns().size())
                                .filter(i -> !table.columns().get(i).type().isLob())
                                .mapToObj(i -> column(table, member, i))));
  }

  private Row column(Table table, int member, int index) {
    List<String> names = List.of(Column.h2(index), table.h2(member));
    // Db2 for i never fills LOW2KEY and HIGH2KEY, and has -1 for a count that it has not gathered.
    boolean counted = table.columns().get(index).type().kind() != DataType.Kind.DOUBLE;
    return Row.of(table)
        .set("TABLE_PARTITION", table.members().get(member))
        .set("NUMBER_COLUMN_NAMES", 1)
        .set("COLUMN_NAME", table.columns().get(index).name())
        .set(
            "NUMBER_DISTINCT_VALUES",
            counted
                ? measure(table, "SELECT COUNT(DISTINCT %s) FROM %s".formatted(names.toArray()))
                : "-1")
        .set(
            "NUMBER_NULLS",
            measure(table, "SELECT COUNT(*) - COUNT(%s) FROM %s".formatted(names.toArray())))
        .set("LOW2KEY", "")
        .set("HIGH2KEY", "")
        .set("STATISTIC_LAST_UPDATED", of(table).changed())
        .set("NUMBER_MOST_FREQUENT_VALUES", 0);
  }

  private @Nullable String measure(Table table, String query) {
    return of(table).answers().computeIfAbsent(query, this::ask);
  }

  private @Nullable String ask(String query) {
    try (Statement statement = h2.createStatement();
        ResultSet answer = statement.executeQuery(query)) {
      return answer.next() ? answer.getString(1).stripTrailing() : null;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
