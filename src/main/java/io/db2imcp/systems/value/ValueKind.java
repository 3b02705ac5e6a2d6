package io.db2imcp.systems.value;

import java.sql.Types;

/** The family of a result column's type. In lower case, it is the {@code kind} that callers see. */
public enum ValueKind {
  INT,
  BIGINT,
  DECIMAL,
  FLOAT,
  STRING,
  DATE,
  TIME,
  TIMESTAMP,
  BINARY,
  OTHER;

  static ValueKind of(int jdbcType, String typeName) {
    return switch (jdbcType) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> INT;
      case Types.BIGINT -> BIGINT;
      case Types.DECIMAL, Types.NUMERIC -> DECIMAL;
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> FLOAT;
      case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB, Types.SQLXML -> STRING;
      case Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR, Types.NCLOB, Types.DATALINK -> STRING;
      case Types.DATE -> DATE;
      case Types.TIME -> TIME;
      case Types.TIMESTAMP -> TIMESTAMP;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB, Types.ROWID -> BINARY;
      default -> typeName.equals("DECFLOAT") ? DECIMAL : OTHER;
    };
  }
}
