package io.db2imcp.systems.value;

import java.sql.Types;

/**
 * A column of a result, as Db2 describes it.
 *
 * @param masked whether its values have been replaced since
 */
public record ResultColumn(
    String name, ValueKind kind, int jdbcType, String typeName, int scale, boolean masked) {
  public ResultColumn(String name, ValueKind kind, int jdbcType, String typeName, int scale) {
    this(name, kind, jdbcType, typeName, scale, false);
  }

  public ResultColumn named(String other) {
    return new ResultColumn(other, kind, jdbcType, typeName, scale, masked);
  }

  public boolean isLob() {
    return jdbcType == Types.CLOB
        || jdbcType == Types.NCLOB
        || jdbcType == Types.SQLXML
        || jdbcType == Types.BLOB;
  }
}
