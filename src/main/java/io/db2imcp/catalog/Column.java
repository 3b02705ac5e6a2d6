package io.db2imcp.catalog;

import io.db2imcp.sql.Names;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A row of SYSCOLUMNS.
 *
 * @param position from 1
 * @param dataType the catalog's code, such as DECIMAL, VARG or TIMESTMP
 * @param defaultCode Y, N, or a letter for a generated column
 * @param hidden whether {@code SELECT *} leaves it out
 */
public record Column(
    String name,
    String systemName,
    int position,
    String dataType,
    @Nullable Integer length,
    @Nullable Integer scale,
    @Nullable Integer precision,
    boolean nullable,
    String defaultCode,
    @Nullable String defaultValue,
    @Nullable String text,
    @Nullable String heading,
    @Nullable Integer ccsid,
    boolean hidden,
    boolean identity) {

  /** The warning for figures that needed {@link #unlessBlank}. */
  public static final String BLANKS_READ_AS_NULL =
      "A NUMERIC field holds blanks in some rows, which Db2 cannot read as a number. They were read as null, not as zero. Such a row meets no condition on that field, and is left out of every figure that uses the field: SUM(A - B) then lacks its A too.";

  /** A value whose type has not been asked for. */
  public static final Column UNKNOWN =
      new Column("", "", 1, "", null, null, null, true, "N", null, null, null, null, false, false);

  /** The columns of a result, with the names, types and sizes that a view of it would have. */
  static List<Column> ofResult(ResultSetMetaData result) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= result.getColumnCount(); i++) {
      String type =
          switch (result.getColumnType(i)) {
            case Types.CHAR, Types.NCHAR -> "CHAR";
            case Types.VARCHAR, Types.NVARCHAR -> "VARCHAR";
            case Types.REAL, Types.DOUBLE -> "FLOAT";
            case Types.TIMESTAMP -> "TIMESTMP";
            default -> result.getColumnTypeName(i);
          };
      String name = result.getColumnName(i);
      int size = result.getPrecision(i);
      columns.add(
          new Column(
              name,
              name,
              i,
              type,
              size,
              result.getScale(i),
              size,
              true,
              "N",
              null,
              null,
              null,
              null,
              false,
              false));
    }
    return List.copyOf(columns);
  }

  /** The length of a CHAR or GRAPHIC column, in which text may be right-justified; otherwise 0. */
  public int fixedWidth() {
    return length != null && dataType.matches("CHAR|GRAPHIC") ? length : 0;
  }

  /** Whether it has CCSID 65535, so that Db2 converts nothing that it is compared with. */
  public boolean isBitData() {
    return ccsid != null && ccsid == 65_535;
  }

  /**
   * SQL for its value that is null where a zoned field holds blanks, which Db2 cannot read as a
   * number. HEX does not check the digits, and no valid zoned number has the hex digits 40.
   *
   * @param raw how the statement refers to the column
   */
  public String unlessBlank(String raw) {
    return isZoned() ? "CASE WHEN HEX(%1$s) NOT LIKE '%%40%%' THEN %1$s END".formatted(raw) : raw;
  }

  public boolean isZoned() {
    return dataType.equals("NUMERIC");
  }

  public boolean isNamed(String candidate) {
    return Names.names(candidate, name, systemName);
  }

  /** In digits or characters. The catalog gives an integer's length in bytes. */
  public int width() {
    return switch (dataType) {
      case "SMALLINT" -> 5;
      case "INTEGER" -> 10;
      case "BIGINT" -> 19;
      default -> Objects.requireNonNullElse(length, Integer.MAX_VALUE);
    };
  }

  /** The column that a caller means. Letter case counts only where two columns would match. */
  public static Optional<Column> find(String typed, List<Column> columns) {
    return columns.stream()
        .filter(column -> column.isNamed(typed))
        .findFirst()
        .or(
            () ->
                columns.stream()
                    .filter(column -> column.name().equalsIgnoreCase(typed))
                    .findFirst());
  }
}
