package io.db2imcp.catalog.routine;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Select;
import io.db2imcp.sql.Names;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the procedures and functions of one library. */
public record Routines(Catalog catalog, Library library) {
  private static final String ROUTINES =
      """
      SELECT ROUTINE_SCHEMA, ROUTINE_NAME, SPECIFIC_NAME, ROUTINE_TYPE, FUNCTION_TYPE, ROUTINE_BODY,
        EXTERNAL_LANGUAGE, EXTERNAL_NAME, SQL_DATA_ACCESS, MAX_DYNAMIC_RESULT_SETS, IN_PARMS, OUT_PARMS,
        INOUT_PARMS, ROUTINE_TEXT, LONG_COMMENT, COALESCE(LAST_ALTERED, ROUTINE_CREATED) AS ALTERED
      FROM QSYS2.SYSROUTINES""";

  private static final String PARAMETERS =
      """
      SELECT SPECIFIC_NAME, ROW_TYPE, PARAMETER_NAME, DATA_TYPE, DATA_TYPE_SCHEMA, DATA_TYPE_NAME,
        CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, NUMERIC_SCALE, IS_NULLABLE, LONG_COMMENT,
        PARAMETER_MODE, CAST("DEFAULT" AS VARGRAPHIC(2000) CCSID 1200) AS DEFAULT_TEXT
      FROM QSYS2.SYSPARMS""";

  private static final String ORDER = "ROUTINE_NAME, SPECIFIC_NAME";
  private static final int MAX_NAMES = 10_000;

  private static final Map<String, String> DATA_ACCESS =
      Map.of(
          "NONE", "NO SQL",
          "CONTAINS", "CONTAINS SQL",
          "READS", "READS SQL DATA",
          "MODIFIES", "MODIFIES SQL DATA");

  /**
   * @param type PROCEDURE or FUNCTION; null for both
   */
  public Page<Routine> list(NameFilter filter, @Nullable String type, Page.Request page) {
    return select(type)
        .whereAnyMatches(filter, "ROUTINE_NAME", "SPECIFIC_NAME")
        .page(catalog, ORDER, page, Routines::routineOf);
  }

  /** The overloads that have the name and the specific name given, in any letter case. */
  public Page<Routine> find(
      @Nullable String name,
      @Nullable String specificName,
      @Nullable String type,
      Page.Request page) {
    Select select = select(type);
    if (name != null) {
      select.whereName("UPPER(ROUTINE_NAME)", Names.upper(name));
    }
    if (specificName != null) {
      select.whereName("UPPER(SPECIFIC_NAME)", Names.upper(specificName));
    }
    return select.page(catalog, ORDER, page, Routines::routineOf);
  }

  /** The names and specific names, for hints. */
  public List<String> spellings() {
    BoundSql sql =
        new Select("SELECT ROUTINE_NAME, SPECIFIC_NAME FROM QSYS2.SYSROUTINES")
            .whereName("ROUTINE_SCHEMA", library.name())
            .then("FETCH FIRST " + MAX_NAMES + " ROWS ONLY");
    return catalog
        .cached(sql, row -> List.of(row.text("ROUTINE_NAME"), row.text("SPECIFIC_NAME")))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /**
   * The parameters of these routines, each routine's in order. A specific name lies in its
   * routine's library.
   */
  public List<Routine.Parameter> parameters(List<Routine> routines) {
    BoundSql sql =
        new Select(PARAMETERS)
            .whereName("SPECIFIC_SCHEMA", library.name())
            .whereAnyIn(routines.stream().map(Routine::specificName).toList(), "SPECIFIC_NAME")
            .then("ORDER BY SPECIFIC_NAME, ORDINAL_POSITION");
    return catalog.list(sql, Routines::parameterOf);
  }

  private Select select(@Nullable String type) {
    Select select = new Select(ROUTINES).whereName("ROUTINE_SCHEMA", library.name());
    return type == null ? select : select.whereName("ROUTINE_TYPE", type);
  }

  private static Routine routineOf(Row row) {
    boolean procedure = row.text("ROUTINE_TYPE").equals("PROCEDURE");
    Routine.Kind function =
        row.text("FUNCTION_TYPE").equals("T")
            ? Routine.Kind.TABLE_FUNCTION
            : Routine.Kind.SCALAR_FUNCTION;
    String language = row.optionalText("EXTERNAL_LANGUAGE");
    String text = row.optionalText("ROUTINE_TEXT");
    return new Routine(
        row.text("ROUTINE_SCHEMA"),
        row.text("ROUTINE_NAME"),
        row.text("SPECIFIC_NAME"),
        procedure ? Routine.Kind.PROCEDURE : function,
        language == null && row.text("ROUTINE_BODY").equals("SQL") ? "SQL" : language,
        row.optionalText("EXTERNAL_NAME"),
        DATA_ACCESS.get(row.text("SQL_DATA_ACCESS")),
        procedure ? row.optionalInt("MAX_DYNAMIC_RESULT_SETS") : null,
        row.integer("IN_PARMS") + row.integer("OUT_PARMS") + row.integer("INOUT_PARMS"),
        text == null ? row.optionalText("LONG_COMMENT") : text,
        row.optionalText("ALTERED"));
  }

  private static Routine.Parameter parameterOf(Row row) {
    boolean distinct = row.text("DATA_TYPE").equals("DISTINCT");
    return new Routine.Parameter(
        row.text("SPECIFIC_NAME"),
        row.text("ROW_TYPE"),
        row.optionalText("PARAMETER_NAME"),
        distinct ? row.text("DATA_TYPE_SCHEMA") : null,
        row.text(distinct ? "DATA_TYPE_NAME" : "DATA_TYPE"),
        row.optionalInt("CHARACTER_MAXIMUM_LENGTH"),
        row.optionalInt("NUMERIC_PRECISION"),
        row.optionalInt("NUMERIC_SCALE"),
        row.isYes("IS_NULLABLE"),
        row.optionalText("LONG_COMMENT"),
        row.text("PARAMETER_MODE"),
        row.optionalText("DEFAULT_TEXT"));
  }
}
