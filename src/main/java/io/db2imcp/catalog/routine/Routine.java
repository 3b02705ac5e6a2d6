package io.db2imcp.catalog.routine;

import io.db2imcp.catalog.Spelling;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row of SYSROUTINES: one overload of a procedure or a function.
 *
 * @param externalName the program behind it, as LIBRARY/PROGRAM(ENTRY)
 * @param dataAccess as its author declared it, such as READS SQL DATA
 * @param resultSets null for a function
 */
public record Routine(
    String library,
    String name,
    String specificName,
    Kind kind,
    @Nullable String language,
    @Nullable String externalName,
    @Nullable String dataAccess,
    @Nullable Integer resultSets,
    int parameterCount,
    @Nullable String text,
    @Nullable String lastAltered) {

  /** How a routine is called. */
  public enum Kind {
    PROCEDURE,
    SCALAR_FUNCTION,
    TABLE_FUNCTION
  }

  /**
   * A row of SYSPARMS: a parameter, a function's result, or a column of its result.
   *
   * @param role P for a parameter; C or R for a result
   * @param typeLibrary null unless the type is a distinct type
   * @param defaultValue SQL text
   */
  public record Parameter(
      String specificName,
      String role,
      @Nullable String name,
      @Nullable String typeLibrary,
      String type,
      @Nullable Integer length,
      @Nullable Integer precision,
      @Nullable Integer scale,
      boolean nullable,
      @Nullable String text,
      String mode,
      @Nullable String defaultValue) {
    public boolean isResult() {
      return !role.equals("P");
    }
  }

  /** A statement that calls this routine, with a marker for each parameter. */
  public String callTemplate(List<Parameter> parameters) {
    boolean named = parameters.stream().allMatch(parameter -> parameter.name() != null);
    String arguments =
        parameters.stream()
            .map(Parameter::name)
            .map(
                parameter -> named && parameter != null ? Spelling.inSql(parameter) + " => ?" : "?")
            .collect(Collectors.joining(", "));
    String call = Spelling.inSql(library, name) + "(" + arguments + ")";
    return switch (kind) {
      case PROCEDURE -> "CALL " + call;
      case SCALAR_FUNCTION -> "SELECT " + call + " FROM SYSIBM.SYSDUMMY1";
      case TABLE_FUNCTION -> "SELECT * FROM TABLE(" + call + ") X";
    };
  }
}
