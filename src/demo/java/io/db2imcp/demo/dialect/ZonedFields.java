package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.DataType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Zoned fields that can hold blanks, which are stored as nulls. Only HEX can read those. */
final class ZonedFields {
  private static final Pattern READ =
      Pattern.compile("CAST\\(DB2_ZONED\\(([\\w.]+)\\) AS NUMERIC\\([\\d,]+\\)\\)");

  private ZonedFields() {}

  static String read(String stored, DataType type) {
    return "CAST(DB2_ZONED(" + stored + ") AS " + type.h2() + ")";
  }

  static Expr hex(Expr number) {
    DataType type = number.type();
    Matcher field = READ.matcher(number.sql());
    String hex = "DB2_ZONED_HEX(%s, " + type.length() + ", " + type.scale() + ")";
    return number.then(
        field.matches()
            ? "COALESCE(%s, '%s')"
                .formatted(hex.formatted(field.group(1)), "40".repeat(type.length()))
            : hex.formatted(number.sql()),
        DataType.varchar(2 * type.length()));
  }
}
