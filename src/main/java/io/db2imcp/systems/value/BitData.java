package io.db2imcp.systems.value;

import java.lang.reflect.Method;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.lang3.reflect.MethodUtils;

/**
 * The columns with CCSID 65535. Old files keep both text and bytes in them, and the driver reads
 * all as text, so a value that holds control bytes is read again as the bytes that it is.
 */
final class BitData {
  private static final int CCSID = 65535;

  private BitData() {}

  /** By column, from 0. JDBC has no CCSIDs, and the driver's classes are not ours to import. */
  static BitSet columns(ResultSetMetaData meta, List<ResultColumn> columns) throws SQLException {
    BitSet found = new BitSet();
    Method ccsid = MethodUtils.getAccessibleMethod(meta.getClass(), "getColumnCCSID", int.class);
    for (int i = 0; ccsid != null && i < columns.size(); i++) {
      int type = columns.get(i).jdbcType();
      try {
        found.set(
            i,
            (type == Types.CHAR || type == Types.VARCHAR)
                && ccsid.invoke(meta, i + 1).equals(CCSID));
      } catch (ReflectiveOperationException e) {
        throw new SQLException("The driver did not give a column's CCSID.", e);
      }
    }
    return found;
  }

  static boolean isText(String value) {
    return value.chars().noneMatch(Character::isISOControl);
  }
}
