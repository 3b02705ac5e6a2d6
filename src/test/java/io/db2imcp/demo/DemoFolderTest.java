package io.db2imcp.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Demo;
import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A copy of an open folder is what a process leaves when it ends with its connections open. */
class DemoFolderTest {
  private static final String SUFFIX = ".mv.db";

  private static Connection connect(Path folder) throws SQLException {
    return DriverManager.getConnection(Demo.urlOf(folder));
  }

  private static Path fileIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(SUFFIX)).findFirst().orElseThrow();
    }
  }

  @Test
  void aFileWithMuchUnusedSpaceKeepsEveryCommitAndIsShrunk() throws Exception {
    Path folder = Scratch.folder();
    Path copy = Scratch.folder();
    try (Connection demo = connect(folder);
        Statement statement = demo.createStatement()) {
      // H2 would otherwise wait 45 seconds before it counts any space as unused.
      String h2 = "jdbc:h2:retry:" + fileIn(folder.toRealPath()).toString().replace(SUFFIX, "");
      try (Connection owner = DriverManager.getConnection(h2, "OWNER", "")) {
        owner.createStatement().execute("SET RETENTION_TIME 0");
      }
      statement.execute("CREATE PHYSICAL FILE SALES.LOG (N INTEGER, TEXT VARCHAR(30000))");
      statement.execute(
          "INSERT INTO SALES.LOG SELECT 0, REPEAT('x', 30000) FROM SALES.CUSTOMERS FETCH FIRST 10 ROWS ONLY");
      for (int i = 0; i < 60; i++) {
        statement.execute("UPDATE SALES.LOG SET N = N + 1");
      }
      Files.copy(fileIn(folder), copy.resolve(fileIn(folder).getFileName()));
    }
    long grown = Files.size(fileIn(copy));

    try (Connection demo = connect(copy);
        ResultSet rows = demo.createStatement().executeQuery("SELECT SUM(N) FROM SALES.LOG")) {
      rows.next();
      assertThat(rows.getInt(1)).isEqualTo(600);
      assertThat(Files.size(fileIn(copy))).isLessThan(grown / 2);
    }
  }
}
