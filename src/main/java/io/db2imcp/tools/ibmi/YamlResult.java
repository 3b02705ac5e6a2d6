package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.tools.CountsRows;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The result of an IBM-format tool. */
record YamlResult(
    boolean success,
    @Doc("Rows by column name. A number of more than 15 digits comes as a string.")
        List<Map<String, @Nullable Object>> data,
    Metadata metadata) {

  record Metadata(
      @Doc("In milliseconds.") @JsonProperty("executionTime") long executionTime,
      @JsonProperty("rowCount") int rowCount,
      @JsonProperty("affectedRows") @OmitIfNull @Nullable Long affectedRows,
      @Doc("True only if more rows exist.") boolean truncated,
      List<Column> columns,
      @JsonProperty("parameterMode") String parameterMode,
      @JsonProperty("parameterCount") int parameterCount,
      @JsonProperty("processedParameters") List<String> processedParameters,
      @JsonProperty("toolName") String toolName,
      @JsonProperty("sqlStatement") String sqlStatement,
      Map<String, Object> parameters,
      @OmitIfNull @Nullable List<String> warnings)
      implements CountsRows {
    @Override
    public Metadata cutTo(int rows) {
      return with(rows, true, warnings);
    }

    Metadata withWarnings(@Nullable List<String> all) {
      return with(rowCount, truncated, all);
    }

    private Metadata with(int rows, boolean cut, @Nullable List<String> all) {
      return new Metadata(
          executionTime,
          rows,
          affectedRows,
          cut,
          columns,
          parameterMode,
          parameterCount,
          processedParameters,
          toolName,
          sqlStatement,
          parameters,
          all);
    }
  }

  public record Column(String name, String type, String label) {}
}
