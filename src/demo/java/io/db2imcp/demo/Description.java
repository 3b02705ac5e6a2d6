package io.db2imcp.demo;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.DataType.Family;
import io.db2imcp.demo.model.Failure;
import java.sql.ParameterMetaData;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.List;

/** Describes columns or markers as jt400 does: a ResultSetMetaData or a ParameterMetaData. */
record Description(List<Column> columns, boolean translatesBinary) {
  Column column(int number) {
    if (number < 1 || number > columns.size()) {
      throw Failure.ofDriver("There is no column or parameter " + number + ".", "07009");
    }
    return columns.get(number - 1);
  }

  private DataType type(int number) {
    return column(number).type();
  }

  /** Whether the column has CCSID 65535, and is to arrive as bytes. */
  boolean isBitData(int number) {
    return !translatesBinary && type(number).ccsid() == DataType.BIT_DATA;
  }

  public String getColumnName(int number) {
    String name = column(number).name();
    return name.isEmpty() ? Integer.toString(100_000 + number).substring(1) : name;
  }

  public int getColumnType(int number) {
    if (isBitData(number)) {
      return type(number).isPadded() ? Types.BINARY : Types.VARBINARY;
    }
    return type(number).kind().jdbcType();
  }

  public String getColumnTypeName(int number) {
    DataType.Kind kind = type(number).kind();
    return switch (kind) {
      case GRAPHIC -> "NCHAR";
      case VARGRAPHIC -> "NVARCHAR";
      case DBCLOB -> "NCLOB";
      default -> kind + (isBitData(number) ? "() FOR BIT DATA" : "");
    };
  }

  public int getColumnCCSID(int number) {
    return type(number).ccsid();
  }

  public int getColumnCount() {
    return columns.size();
  }

  public String getColumnLabel(int number) {
    return getColumnName(number);
  }

  public int getPrecision(int number) {
    return type(number).length();
  }

  public int getScale(int number) {
    return type(number).scale();
  }

  public int getColumnDisplaySize(int number) {
    return getPrecision(number) + (isSigned(number) ? 1 + Integer.signum(getScale(number)) : 0);
  }

  public boolean isSigned(int number) {
    return type(number).is(Family.NUMBER);
  }

  public int isNullable(int number) {
    return column(number).nullable()
        ? ResultSetMetaData.columnNullable
        : ResultSetMetaData.columnNoNulls;
  }

  public String getTableName(int number) {
    return "";
  }

  public String getSchemaName(int number) {
    return "";
  }

  public int getParameterCount() {
    return columns.size();
  }

  public int getParameterType(int number) {
    return getColumnType(number);
  }

  public String getParameterTypeName(int number) {
    return getColumnTypeName(number);
  }

  public int getParameterMode(int number) {
    return ParameterMetaData.parameterModeIn;
  }
}
