package io.db2imcp.catalog;

/** What a column holds, as far as the SQL written for it depends on that. */
public enum Storage {
  NUMBER,
  TEXT,
  DATE,
  TIMESTAMP,
  OTHER;

  public static Storage of(Column column) {
    return switch (column.dataType()) {
      case "SMALLINT", "INTEGER", "BIGINT", "DECIMAL", "NUMERIC", "FLOAT", "DECFLOAT" -> NUMBER;
      case "CHAR", "VARCHAR", "GRAPHIC", "VARG" -> TEXT;
      case "DATE" -> DATE;
      case "TIMESTMP" -> TIMESTAMP;
      default -> OTHER;
    };
  }
}
