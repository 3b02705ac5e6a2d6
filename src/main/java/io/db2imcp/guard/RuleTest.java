package io.db2imcp.guard;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.row.AppliedRules;
import io.db2imcp.guard.row.SqlFragment;
import io.db2imcp.guard.row.TableRowRules;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.guard.statement.SentText;
import io.db2imcp.guard.statement.TextEditor;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Names;
import io.db2imcp.systems.execution.StatementEffects;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's row rules, for rows that are no longer in the table. Db2 tests the rules on values that
 * are given the types of their columns, so they mean what they mean in a query.
 */
public final class RuleTest {
  private static final String INDEX = "\"row index\"";

  /** These ask where a row is stored. */
  private static final String NEEDS_THE_TABLE = "RRN|RID|HASH_ROW|DATAPARTITION(NAME|NUM)";

  private final Table table;
  private final List<SqlFragment> conditions;
  private final List<Column> columns;

  /** Refuses rules that cannot be tested so. */
  RuleTest(Table table, TableRowRules rules) {
    this.table = table;
    conditions = rules.conditions();
    columns = rules.tested().stream().sorted(Comparator.comparing(Column::position)).toList();
    String refusal = rules.refusal();
    if (refusal == null
        && (rules.query() != null
            || columns.stream().anyMatch(column -> type(column) == null)
            || conditions.stream()
                .flatMap(condition -> Lexer.tokens(condition.text()).stream())
                .anyMatch(token -> token.isName() && token.name().matches(NEEDS_THE_TABLE)))) {
      refusal = "is under a row rule that cannot be tested on its old rows";
    }
    if (refusal != null) {
      throw Findings.of(Findings.Rule.ROW_RULE, table.qualifiedName() + " " + refusal).refusal();
    }
  }

  /** The columns that the rules read. A row is given as its values of these. */
  public List<Column> columns() {
    return columns;
  }

  /** False if a text is too long for its column, as bit data in hexadecimal is. */
  public boolean fits(List<@Nullable Object> row) {
    return IntStream.range(0, columns.size())
        .noneMatch(
            i ->
                columns.get(i).isBitData()
                    && row.get(i) instanceof String text
                    && text.length() > columns.get(i).width());
  }

  /** Takes the values of that many rows, and gives the index of each row that the rules show. */
  public CheckedQuery query(int rowCount) {
    List<String> list = new ArrayList<>(List.of("V.N AS " + INDEX));
    StringBuilder names = new StringBuilder("N");
    StringBuilder markers = new StringBuilder();
    for (Column column : columns) {
      String own = "C" + column.position();
      names.append(", ").append(own);
      markers.append(", CAST(? AS ").append(type(column)).append(')');
      Stream.of(column.name(), column.systemName())
          .distinct()
          .forEach(name -> list.add("V." + own + " AS " + Names.quote(name)));
    }
    String text =
        "SELECT %s FROM (SELECT %s FROM (VALUES %s) V (%s)) %s WHERE %s"
            .formatted(
                INDEX,
                String.join(", ", list),
                IntStream.range(0, rowCount)
                    .mapToObj(index -> "(" + index + markers + ")")
                    .collect(Collectors.joining(", ")),
                names,
                TableRowRules.ROW,
                conditions.stream().map(SqlFragment::text).collect(Collectors.joining(" AND ")));
    int markerCount = rowCount * columns.size();
    List<@Nullable Object> claims = new ArrayList<>();
    conditions.forEach(condition -> claims.addAll(condition.values()));
    return new CheckedQuery(
        SentText.withoutCap(text),
        markerCount,
        null,
        Lineage.UNKNOWN,
        ResultMasks.NONE,
        new AppliedRules(
            List.of(table.qualifiedName()), List.of(new TextEditor.Insertion(markerCount, claims))),
        StatementEffects.READ,
        new CheckedQuery.Basis(new Premises(), false, new ColumnsRead(List.of(), false)));
  }

  private static @Nullable String type(Column column) {
    int scale = Objects.requireNonNullElse(column.scale(), 0);
    String type = column.dataType();
    return switch (type) {
      case "SMALLINT", "INTEGER", "BIGINT" ->
          scale == 0 ? type : "DECIMAL(%d, %d)".formatted(column.width(), scale);
      case "DECIMAL", "NUMERIC" -> "%s(%d, %d)".formatted(type, column.width(), scale);
      case "CHAR", "VARCHAR", "GRAPHIC", "VARG" ->
          "%s(%d)%s"
              .formatted(
                  type.replace("VARG", "VARGRAPHIC"),
                  column.width(),
                  column.ccsid() == null || column.isBitData() ? "" : " CCSID " + column.ccsid());
      case "DATE", "TIME" -> type;
      case "TIMESTMP" -> "TIMESTAMP(12)";
      default -> null;
    };
  }
}
