package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which of the qualified names in a statement exist. */
record ObjectValidation(Tables tables, Columns columns, RoutineNames routines) {
  record TableName(
      @JsonProperty("TABLE_SCHEMA") String library, @JsonProperty("TABLE_NAME") String name) {
    ColumnName column(String column) {
      return new ColumnName(library, name, column);
    }

    @Override
    public String toString() {
      return library + "." + name;
    }
  }

  /** It has a table if it was found in one, or was written with one. */
  record ColumnName(
      @JsonProperty("TABLE_SCHEMA") @OmitIfNull @Nullable String library,
      @JsonProperty("TABLE_NAME") @OmitIfNull @Nullable String table,
      @JsonProperty("COLUMN_NAME") String name) {
    @Override
    public String toString() {
      return name;
    }
  }

  record RoutineName(
      @JsonProperty("ROUTINE_SCHEMA") String library, @JsonProperty("ROUTINE_NAME") String name) {
    @Override
    public String toString() {
      return library + "." + name;
    }
  }

  record Tables(List<TableName> valid, List<TableName> invalid) {}

  record Columns(
      List<ColumnName> valid,
      List<ColumnName> invalid,
      @OmitIfNull @Nullable List<ColumnName> skipped) {}

  record RoutineNames(List<RoutineName> valid, List<RoutineName> invalid) {}
}
