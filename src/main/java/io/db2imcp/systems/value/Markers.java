package io.db2imcp.systems.value;

import java.math.BigDecimal;
import java.sql.DataTruncation;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds values to markers. A marker takes the type of what it is compared with, and jt400 cuts a
 * value to fit, so that {@code STATUS = ?} with OPEN would match O. Such a value is refused.
 */
public final class Markers {
  private Markers() {}

  public static void bind(PreparedStatement statement, List<? extends @Nullable Object> values)
      throws SQLException {
    if (values.isEmpty()) {
      return;
    }
    statement.clearWarnings();
    for (int position = 1; position <= values.size(); position++) {
      bind(statement, position, values.get(position - 1));
    }
    for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
      if (w instanceof DataTruncation truncation && truncation.getParameter()) {
        throw new ValueDoesNotFit(truncation.getIndex());
      }
    }
  }

  private static void bind(PreparedStatement statement, int position, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      statement.setNull(position, Types.VARCHAR);
    } else if (value instanceof Boolean flag) {
      statement.setInt(position, flag ? 1 : 0);
    } else if (value instanceof Integer || value instanceof Long) {
      statement.setLong(position, ((Number) value).longValue());
    } else if (value instanceof Number) {
      BigDecimal number = new BigDecimal(value.toString());
      requireScale(statement.getParameterMetaData(), position, number);
      statement.setBigDecimal(position, number);
    } else {
      statement.setString(position, value.toString());
    }
  }

  /** The driver drops surplus decimals without even a warning. */
  private static void requireScale(ParameterMetaData markers, int position, BigDecimal number)
      throws SQLException {
    boolean fixedScale =
        switch (markers.getParameterType(position)) {
          case Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.DECIMAL, Types.NUMERIC ->
              !markers.getParameterTypeName(position).equals("DECFLOAT");
          default -> false;
        };
    if (fixedScale && number.stripTrailingZeros().scale() > markers.getScale(position)) {
      throw new ValueDoesNotFit(position);
    }
  }
}
