package io.db2imcp.tools.db2i.query;

import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.db2i.catalog.DescribeTable;
import java.util.function.Supplier;

/** Tells a caller whose statement names a column that does not exist what to do next. */
final class UnknownColumns {
  private UnknownColumns() {}

  static <T> T advising(Call call, Supplier<T> statement) {
    try {
      return statement.get();
    } catch (Failure failure) {
      boolean unknownColumn =
          failure.hasSqlcode(Db2Diagnosis.COLUMN_NOT_FOUND)
              || failure.hasSqlcode(Db2Diagnosis.COLUMN_NOT_IN_TABLE);
      throw unknownColumn ? failure.withAdvice(advice(call)) : failure;
    }
  }

  private static String advice(Call call) {
    return (call.granted().has(DescribeTable.NAME)
            ? "Call describe_table for the statement's tables to get their column names."
            : "Check the column names.")
        + " Put text values in single quotes: double quotes make a name.";
  }
}
