package io.db2imcp.demo;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** A result's description, with the one method of jt400's own that the demo has too. */
public interface ColumnDescription extends ResultSetMetaData {
  int getColumnCCSID(int number) throws SQLException;
}
