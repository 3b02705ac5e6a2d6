package io.db2imcp.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.access.Grant;
import io.db2imcp.access.Rights;
import io.db2imcp.business.Mask;
import io.db2imcp.business.Origin;
import io.db2imcp.business.TableName;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.Permit;
import io.db2imcp.guard.statement.StatementRefusedException;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.testing.App;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritesTest {
  private static final App APP = App.start(Map.of());
  private static final Rights FREE = Rights.UNRESTRICTED;
  private static String library;
  private static Rights bound;

  private final TestSystem system = TestSystem.demo(Map.of("DB2I_SCHEMA", library));

  @BeforeAll
  static void createTables() throws SQLException {
    library =
        Masks.library(
            """
            CREATE TABLE L.P (ID INTEGER, PIN VARCHAR(9), NOTE VARCHAR(9));
            INSERT INTO L.P VALUES (1, '11', 'a'), (2, '22', 'b');
            CREATE TABLE L.Q (ID INTEGER, NOTE VARCHAR(9));
            INSERT INTO L.Q VALUES (8, 'x')""");
    Mask pin = new Mask(new TableName(library, "P"), "PIN", Mask.Rule.REDACT, new Origin("t", 1));
    bound = new Rights(LibrarySet.only(List.of(library)), List.of(pin), Grant.NO_POLICY);
  }

  @AfterAll
  static void stop() {
    APP.close();
  }

  private QueryResult run(String sql, Author author, boolean write, Rights rights) {
    SubmittedSql request = SubmittedSql.of(BoundSql.of(sql), author);
    return APP.bean(Queries.class)
        .collect(system.session(rights), write ? request.permitting(Permit.WRITE) : request, 10);
  }

  private void assertRefused(String sql, Author author, boolean write, Rights rights, Rule rule) {
    assertThatThrownBy(() -> run(sql, author, write, rights))
        .isInstanceOfSatisfying(
            StatementRefusedException.class,
            refusal -> assertThat(refusal.rule()).as(refusal.getMessage()).isEqualTo(rule));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INSERT INTO Q VALUES (3, 'c'), (4, DEFAULT)                              | 2
          INSERT INTO Q (ID, NOTE) SELECT ID + 10, NOTE FROM P WITH NC;            | 2
          UPDATE P SET PIN = '0', NOTE = UPPER(NOTE) WHERE ID = 1                  | 1
          UPDATE P X SET NOTE = (SELECT MAX(NOTE) FROM Q WHERE ID > X.ID)          | 2
          DELETE FROM Q WHERE ID = 8                                               | 1
          DELETE FROM P AS X WHERE X.ID = 99                                       | 0
          MERGE INTO P T USING (VALUES 2) S (K) ON T.ID = S.K WHEN MATCHED THEN UPDATE SET NOTE = 'm' WHEN NOT MATCHED THEN INSERT (ID) VALUES (S.K) | 1
          """)
  void aChangeWithinTheCallersRightsGivesItsCount(String sql, long count) {
    assertRefused(sql, Author.CALLER, false, FREE, Rule.NOT_READ_ONLY);
    assertThat(run(sql, Author.CALLER, true, bound).updateCount()).isEqualTo(count);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INSERT INTO Q SELECT ID, PIN FROM P                                      | MASKING
          INSERT INTO Q (WITH C AS (SELECT * FROM P) SELECT ID, PIN FROM C)        | MASKING
          INSERT INTO P SELECT * FROM P                                            | MASKING
          INSERT INTO Q VALUES (1, (SELECT MAX(PIN) FROM P))                       | MASKING
          UPDATE P SET NOTE = PIN                                                  | MASKING
          UPDATE P SET (ID, NOTE) = (1, P.PIN)                                     | MASKING
          UPDATE Q SET ROW = (SELECT ID, PIN FROM P WHERE ID = 1)                  | MASKING
          DELETE FROM P WHERE PIN > '1'                                            | MASKING
          DELETE FROM P ORDER BY PIN FETCH FIRST 1 ROW ONLY                        | MASKING
          MERGE INTO Q USING P ON Q.NOTE = P.PIN WHEN MATCHED THEN DELETE          | MASKING
          MERGE INTO Q USING P ON 1 = 1 WHEN MATCHED AND PIN > '1' THEN DELETE     | MASKING
          MERGE INTO Q USING P ON 1 = 0 WHEN NOT MATCHED THEN INSERT VALUES (1, PIN) | MASKING
          DELETE FROM PAYROLL.EMPLOYEES WHERE 1 = 0                                | ALLOWLIST
          INSERT INTO Q SELECT 1, NAME FROM PAYROLL.EMPLOYEES                      | ALLOWLIST
          INSERT INTO Q (ID) VALUES NEXT VALUE FOR PAYROLL.S                       | ALLOWLIST
          UPDATE Q SET ID = QSYS2.QCMDEXC('x')                                     | NOT_READ_ONLY
          CREATE TABLE C AS (SELECT * FROM P) WITH DATA                            | NOT_READ_ONLY
          SELECT * FROM OLD TABLE (DELETE FROM P)                                  | NOT_READ_ONLY
          DELETE FROM Q; DROP TABLE Q                                              | SYNTAX
          """)
  void aChangeBeyondThemIsRefused(String sql, Rule rule) {
    assertRefused(sql, Author.CALLER, true, bound, rule);
  }

  @Test
  void anyOtherStatementRunsForAnUnrestrictedCallerAndLosesItsConnection() {
    assertThat(run("CALL SALES.GET_ORDER(0)", Author.CALLER, true, FREE).columns()).isNotEmpty();
    assertThat(
            run("CREATE TABLE " + library + ".N (A INT);", Author.CALLER, true, FREE).updateCount())
        .isZero();
    assertThat(system.dataSource().openConnections()).isZero();
  }

  @Test
  void anOperatorsUnreadableQueryGoesToDb2OnlyForAnUnrestrictedCaller() {
    String sql = "SELECT 1 FROM SALES.ITEMS WHERE";
    assertRefused(sql, Author.CALLER, false, FREE, Rule.SYNTAX);
    assertRefused(sql, Author.OPERATOR, false, bound, Rule.SYNTAX);
    assertRefused("TAG Q", Author.OPERATOR, false, FREE, Rule.NOT_READ_ONLY);
    assertRefused("SELECT QCMDEXC('x') FROM", Author.OPERATOR, false, FREE, Rule.NOT_READ_ONLY);
    assertThatThrownBy(() -> run(sql, Author.OPERATOR, false, FREE))
        .hasMessageStartingWith("[42601]");
  }

  @Test
  void anOperatorAllowsARoutineByNamingItButSideEffectsNeedThePermit() {
    String statistics = "SELECT 1 FROM TABLE(QSYS2.OBJECT_STATISTICS('SALES', '*FILE')) X";
    Rights catalogOnly = new Rights(LibrarySet.only(List.of("QSYS2")), List.of(), Grant.NO_POLICY);
    assertRefused(statistics, Author.CALLER, false, catalogOnly, Rule.SECURITY);
    assertThat(run(statistics, Author.OPERATOR, false, catalogOnly).rows()).isNotEmpty();
    assertRefused("VALUES SALES.CLOSE_ORDER(0)", Author.OPERATOR, false, FREE, Rule.NOT_READ_ONLY);
  }
}
