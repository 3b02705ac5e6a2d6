package io.db2imcp.demo;

import static io.db2imcp.testing.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.ibm.as400.access.AS400;
import io.db2imcp.hostserver.HostServer;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.Scratch;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The demo answers alike when it is called directly and when jt400 reaches it on the stand-in. */
class DemoDriverTest {
  private static final String ADDRESS = "127.0.0.19";
  private static HostServer host;

  enum Route {
    DIRECT(Demo.url()),
    JT400(
        "jdbc:as400://"
            + ADDRESS
            + "/SALES;prompt=false;date format=iso;time format=jis;errors=full");

    private final String url;

    Route(String url) {
      this.url = url;
    }

    Jdbc connect() throws SQLException {
      return new Jdbc(DriverManager.getConnection(url, "BOB", "bob-demo"));
    }
  }

  @BeforeAll
  static void startHost() throws Exception {
    host =
        HostServer.builder(Demo.url()).address(ADDRESS).user("BOB", "bob-demo").freePorts().start();
    AS400 system = new AS400(ADDRESS);
    system.setServicePort(AS400.SIGNON, host.signOnPort());
    system.setServicePort(AS400.DATABASE, host.databasePort());
  }

  @AfterAll
  static void stopHost() throws Exception {
    host.close();
  }

  @ParameterizedTest
  @EnumSource
  void extremeValuesArriveExactly(Route route) throws SQLException {
    try (Jdbc demo = route.connect()) {
      assertThat(
              demo.rows(
                  "SELECT AMOUNT, ON_DATE, STAMP, WORDS, BYTES, DOCUMENT FROM EDGE_VALUES ORDER BY ID"))
          .containsExactly(
              "99999999999999999999999999.99999,9999-12-31,9999-12-31 23:59:59.999999,Müller €,00FF,Größe 大",
              "-12345678901234567890123456.78901,0001-01-01,0001-01-01 00:00:00.000000,,,",
              "null,null,null,null,null,null");
      assertThat(demo.rows("SELECT ID FROM EDGE_VALUES WHERE WORDS = ?", "Müller €"))
          .containsExactly("1");
    }
  }

  @ParameterizedTest
  @EnumSource
  void describesAStatementBeforeItRuns(Route route) throws SQLException {
    try (Jdbc demo = route.connect();
        PreparedStatement statement =
            demo.connection()
                .prepareStatement("SELECT ORDER_DATE FROM ORDERS WHERE ORDER_DATE = ?")) {
      assertThat(statement.getMetaData().getColumnName(1)).isEqualTo("ORDER_DATE");
      assertThat(statement.getParameterMetaData().getParameterTypeName(1)).isEqualTo("DATE");
      LocalDate day = LocalDate.of(2024, 2, 29);
      statement.setObject(1, day);
      ResultSet row = statement.executeQuery();
      row.next();
      assertThat(row.getObject(1, LocalDate.class)).isEqualTo(day);
    }
  }

  @ParameterizedTest
  @EnumSource
  void keepsTheRegistersOfAJob(Route route) throws SQLException {
    try (Jdbc demo = route.connect()) {
      demo.connection().setSchema("LEGACY");
      demo.connection().setClientInfo("ClientUser", "ana");
      assertThat(demo.connection().getSchema()).isEqualTo("LEGACY");
      assertThat(demo.rows("SELECT CURRENT CLIENT_USERID FROM INVHDR LIMIT 1"))
          .containsExactly("ana");
      demo.execute("SET CURRENT SCHEMA DEFAULT");
      assertThat(demo.rows("VALUES CURRENT SCHEMA")).containsExactly("SALES");
    }
  }

  @ParameterizedTest
  @EnumSource
  void proceduresGiveResultSets(Route route) throws SQLException {
    try (Jdbc demo = route.connect()) {
      assertThat(demo.rows("CALL GET_ORDER(?)", 7))
          .hasSize(1)
          .isEqualTo(demo.rows("SELECT * FROM ORDERS WHERE ORDERNO = 7"));
      assertThat(
              demo.rows(
                  "CALL QSYS2.GENERATE_SQL(?, ?, DATABASE_OBJECT_TYPE => ?)",
                  "STAFF",
                  "SALES",
                  "ALIAS"))
          .contains("4.00,  FOR PAYROLL.EMPLOYEES ;");
    }
  }

  @ParameterizedTest
  @EnumSource
  void errorsKeepTheirCodeAndText(Route route) throws SQLException {
    try (Jdbc demo = route.connect()) {
      SQLException failure = demo.failure("SELECT NOPE FROM ITEMS");
      assertThat(failure.getErrorCode()).isEqualTo(-206);
      assertThat(failure.getMessage())
          .startsWith("[SQL0206] ")
          .contains("NOPE", "Recovery  . . . :");
    }
  }

  @ParameterizedTest
  @EnumSource
  void cancelStopsAQueryAndSparesTheNext(Route route) throws SQLException {
    try (Jdbc demo = route.connect();
        Statement statement = demo.connection().createStatement()) {
      FutureTask<Boolean> query =
          new FutureTask<>(() -> statement.executeQuery(Jdbc.ENDLESS).next());
      new Thread(query).start();
      await()
          .until(
              () -> {
                statement.cancel();
                return query.isDone();
              });
      assertThatThrownBy(query::get).hasMessageContaining("SQL0952");
      assertThat(demo.rows("SELECT COUNT(*) FROM ORDERS WHERE TOTAL > 0")).containsExactly("10000");
    }
  }

  @ParameterizedTest
  @EnumSource
  void theFirstOfTwoBillionRowsArrives(Route route) throws SQLException {
    try (Jdbc demo = route.connect();
        Statement statement = demo.connection().createStatement()) {
      assertThat(
              statement
                  .executeQuery("SELECT A.QTY, B.QTY FROM ORDER_LINES A, ORDER_LINES B")
                  .next())
          .isTrue();
    }
  }

  /** The copy is the file as a process leaves it that ends with its connections open. */
  @Test
  void aCommittedChangeIsOnDiskAtOnce() throws Exception {
    Path copy = Scratch.folder();
    try (Jdbc demo = Jdbc.demo();
        DirectoryStream<Path> files = Files.newDirectoryStream(Demo.folder(), "*.mv.db")) {
      demo.execute("CREATE SCHEMA KEPT", "CREATE TABLE KEPT.T (N INTEGER)");
      demo.execute("INSERT INTO KEPT.T VALUES (7)");
      for (Path file : files) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
      demo.execute("DROP TABLE KEPT.T", "DROP SCHEMA KEPT");
    }
    try (Jdbc demo = new Jdbc(DriverManager.getConnection(Demo.urlOf(copy)))) {
      assertThat(demo.rows("SELECT N FROM KEPT.T")).containsExactly("7");
    }
  }

  @Test
  void aFolderThatCannotBeMadeIsNamed(@TempDir Path parent) throws Exception {
    Path file = Files.createFile(parent.resolve("taken"));
    assertThatThrownBy(() -> DriverManager.getConnection(Demo.urlOf(file)))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(file + " cannot be made");
  }
}
