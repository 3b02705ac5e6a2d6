package io.db2imcp.demo.model;

import java.sql.Types;

/**
 * A Db2 for i data type.
 *
 * @param length the digits of a number, else the characters or bytes of a value
 * @param scale the digits after the point, in a number or a timestamp
 * @param ccsid 0 for all but character and graphic strings
 */
public record DataType(Kind kind, int length, int scale, int ccsid) {
  public static final int JOB_CCSID = 37;
  public static final int UTF8 = 1208;
  public static final int UTF16 = 1200;
  public static final int BIT_DATA = 65535;
  public static final int LONGEST_VARCHAR = 32739;

  public static final DataType SMALLINT = number(Kind.SMALLINT, 5, 0);
  public static final DataType INTEGER = number(Kind.INTEGER, 10, 0);
  public static final DataType BIGINT = number(Kind.BIGINT, 19, 0);
  public static final DataType DOUBLE = number(Kind.DOUBLE, 53, 0);
  public static final DataType DECFLOAT = number(Kind.DECFLOAT, 34, 0);
  public static final DataType DATE = new DataType(Kind.DATE, 10, 0, 0);
  public static final DataType TIME = new DataType(Kind.TIME, 8, 0, 0);
  public static final DataType TIMESTAMP = timestamp(6);
  public static final DataType BOOLEAN = new DataType(Kind.BOOLEAN, 1, 0, 0);

  /** The type of NULL and of a marker, until their context gives them one. */
  public static final DataType UNKNOWN = new DataType(Kind.UNKNOWN, 0, 0, 0);

  /** Types whose values can be compared as they are. */
  public enum Family {
    NUMBER,
    TEXT,
    BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    BOOLEAN,
    UNKNOWN
  }

  /** Within a family, a later kind can hold the values of an earlier one. */
  public enum Kind {
    SMALLINT(Family.NUMBER, Types.SMALLINT, "SMALLINT"),
    INTEGER(Family.NUMBER, Types.INTEGER, "INTEGER"),
    BIGINT(Family.NUMBER, Types.BIGINT, "BIGINT"),
    NUMERIC(Family.NUMBER, Types.NUMERIC, "NUMERIC"),
    DECIMAL(Family.NUMBER, Types.DECIMAL, "DECIMAL"),
    REAL(Family.NUMBER, Types.REAL, "FLOAT"),
    DOUBLE(Family.NUMBER, Types.DOUBLE, "FLOAT"),
    DECFLOAT(Family.NUMBER, Types.OTHER, "DECFLOAT"),
    CHAR(Family.TEXT, Types.CHAR, "CHAR"),
    GRAPHIC(Family.TEXT, Types.NCHAR, "GRAPHIC"),
    VARCHAR(Family.TEXT, Types.VARCHAR, "VARCHAR"),
    VARGRAPHIC(Family.TEXT, Types.NVARCHAR, "VARG"),
    CLOB(Family.TEXT, Types.CLOB, "CLOB"),
    DBCLOB(Family.TEXT, Types.NCLOB, "DBCLOB"),
    BINARY(Family.BYTES, Types.BINARY, "BINARY"),
    VARBINARY(Family.BYTES, Types.VARBINARY, "VARBIN"),
    BLOB(Family.BYTES, Types.BLOB, "BLOB"),
    DATE(Family.DATE, Types.DATE, "DATE"),
    TIME(Family.TIME, Types.TIME, "TIME"),
    TIMESTAMP(Family.TIMESTAMP, Types.TIMESTAMP, "TIMESTMP"),
    BOOLEAN(Family.BOOLEAN, Types.BOOLEAN, "BOOLEAN"),
    UNKNOWN(Family.UNKNOWN, Types.NULL, "");

    private final Family family;
    private final int jdbcType;
    private final String catalogCode;

    Kind(Family family, int jdbcType, String catalogCode) {
      this.family = family;
      this.jdbcType = jdbcType;
      this.catalogCode = catalogCode;
    }

    public int jdbcType() {
      return jdbcType;
    }

    /** As SYSCOLUMNS spells it. */
    public String catalogCode() {
      return catalogCode;
    }
  }

  public static DataType number(Kind kind, int precision, int scale) {
    return new DataType(kind, precision, scale, 0);
  }

  public static DataType decimal(int precision, int scale) {
    return number(Kind.DECIMAL, precision, scale);
  }

  public static DataType varchar(int length) {
    return new DataType(Kind.VARCHAR, length, 0, JOB_CCSID);
  }

  public static DataType character(int length) {
    return new DataType(Kind.CHAR, length, 0, JOB_CCSID);
  }

  public static DataType timestamp(int scale) {
    return new DataType(Kind.TIMESTAMP, scale == 0 ? 19 : 20 + scale, scale, 0);
  }

  public Family family() {
    return kind.family;
  }

  public boolean is(Family other) {
    return kind.family == other;
  }

  public boolean isInteger() {
    return kind == Kind.SMALLINT || kind == Kind.INTEGER || kind == Kind.BIGINT;
  }

  public boolean isDecimal() {
    return kind == Kind.DECIMAL || kind == Kind.NUMERIC;
  }

  public boolean isDatetime() {
    return is(Family.DATE) || is(Family.TIME) || is(Family.TIMESTAMP);
  }

  public boolean isString() {
    return is(Family.TEXT) || is(Family.BYTES);
  }

  public boolean isPadded() {
    return kind == Kind.CHAR || kind == Kind.GRAPHIC || kind == Kind.BINARY;
  }

  public boolean isGraphic() {
    return kind == Kind.GRAPHIC || kind == Kind.VARGRAPHIC || kind == Kind.DBCLOB;
  }

  public boolean isUnicode() {
    return ccsid == UTF8 || ccsid == UTF16;
  }

  public boolean isLob() {
    return kind == Kind.CLOB || kind == Kind.DBCLOB || kind == Kind.BLOB;
  }

  public DataType withLength(long newLength) {
    return new DataType(
        kind,
        (int) Math.min(newLength, isLob() ? Integer.MAX_VALUE : LONGEST_VARCHAR),
        scale,
        ccsid);
  }

  /** The same string type, without padding. */
  public DataType varying() {
    Kind varying =
        switch (kind) {
          case CHAR -> Kind.VARCHAR;
          case GRAPHIC -> Kind.VARGRAPHIC;
          case BINARY -> Kind.VARBINARY;
          default -> kind;
        };
    return new DataType(varying, length, scale, ccsid);
  }

  /** The bytes that a value takes in a row. */
  public int storage() {
    return switch (kind) {
      case SMALLINT -> 2;
      case INTEGER, REAL, DATE -> 4;
      case BIGINT, DOUBLE -> 8;
      case DECFLOAT -> length == 16 ? 8 : 16;
      case DECIMAL -> length / 2 + 1;
      case TIME -> 3;
      case TIMESTAMP -> 7 + (scale + 1) / 2;
      case CLOB, DBCLOB, BLOB -> 32;
      case GRAPHIC -> 2 * length;
      case VARGRAPHIC -> 2 * length + 2;
      case VARCHAR, VARBINARY -> length + 2;
      default -> length;
    };
  }

  /** As Db2 SQL declares it. */
  public String sql() {
    if (isDecimal()) {
      return kind + "(" + length + ", " + scale + ")";
    }
    if (isString() || kind == Kind.DECFLOAT) {
      return kind + "(" + length + ")" + (ccsid == 0 ? "" : " CCSID " + ccsid);
    }
    return kind == Kind.TIMESTAMP && scale != 6 ? kind + "(" + scale + ")" : kind.name();
  }

  /** The H2 type that stores it. */
  public String h2() {
    return switch (kind) {
      case DECIMAL, NUMERIC -> "NUMERIC(" + length + "," + scale + ")";
      case DOUBLE -> "DOUBLE PRECISION";
      case DECFLOAT, BINARY, VARBINARY -> kind + "(" + Math.max(1, length) + ")";
      case CHAR, GRAPHIC -> "CHAR(" + Math.max(1, length) + ")";
      case VARCHAR, VARGRAPHIC -> "VARCHAR(" + Math.max(1, length) + ")";
      case CLOB, DBCLOB, UNKNOWN -> "VARCHAR";
      case BLOB -> "VARBINARY";
      case TIMESTAMP -> "TIMESTAMP(" + Math.min(9, scale) + ")";
      default -> kind.name();
    };
  }
}
