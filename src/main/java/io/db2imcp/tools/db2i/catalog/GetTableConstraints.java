package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.index.Constraint;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = GetTableConstraints.NAME,
    title = "Get Table Constraints",
    description =
        "Lists a table's primary, unique and foreign keys, a row for each column, and its checks."
            + " Foreign keys show how tables join. Old DDS files often have no constraints.")
public class GetTableConstraints
    implements Db2iTool<TableListArguments, GetTableConstraints.Result> {
  public static final String NAME = "get_table_constraints";

  public record Row(
      String constraintName,
      String constraintType,
      String columnName,
      int ordinalPosition,
      @Nullable String referencedTableSchema,
      @Nullable String referencedTableName,
      @Nullable String referencedColumnName,
      @OmitIfNull @Nullable String checkClause) {
    static Row of(Constraint constraint) {
      Optional<Constraint.Parent> parent = Optional.ofNullable(constraint.parent());
      return new Row(
          constraint.name(),
          constraint.type(),
          constraint.column(),
          constraint.position(),
          parent.map(key -> key.library().name()).orElse(null),
          parent.map(Constraint.Parent::table).orElse(null),
          parent.map(Constraint.Parent::column).orElse(null),
          constraint.check());
    }
  }

  record Result(List<Row> data, int count) {}

  @Override
  public Result call(TableListArguments arguments, Call call) {
    List<Row> rows = arguments.rows(call, call.lists()::constraints).stream().map(Row::of).toList();
    return new Result(rows, rows.size());
  }
}
