package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.SqlObject.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** IFS_READ_UTF8, which can read only the members of source files here. */
record SourceMembers(Dictionary dictionary, Connection h2) {
  private static final Pattern MEMBER =
      Pattern.compile("/QSYS\\.LIB/([^/]+)\\.LIB/([^/]+)\\.FILE/([^/]+)\\.MBR");

  /** As on an IBM i, what is missing gives no rows and no error. */
  Stream<Row> read(String path) throws SQLException {
    Matcher parts = MEMBER.matcher(path);
    if (!parts.matches()
        || !(dictionary.findFile(parts.group(1), parts.group(2)) instanceof Table file)
        || !file.members().contains(parts.group(3))) {
      return Stream.empty();
    }
    if (!FileViews.isSource(file)) {
      throw Db2Error.DEMO_LIMIT.with("IFS_READ_UTF8 on a data file");
    }
    List<Row> lines = new ArrayList<>();
    try (Statement statement = h2.createStatement();
        ResultSet records =
            statement.executeQuery(
                "SELECT %s FROM %s ORDER BY _ROWID_"
                    .formatted(Column.h2(2), file.h2(file.members().indexOf(parts.group(3)))))) {
      while (records.next()) {
        lines.add(
            new Row()
                .set("LINE_NUMBER", lines.size() + 1)
                .set("LINE", records.getString(1).stripTrailing()));
      }
    }
    return lines.stream();
  }
}
