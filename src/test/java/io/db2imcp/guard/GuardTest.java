package io.db2imcp.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.guard.statement.Findings.Missing;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuardTest {
  private static final GuardedDemo OPEN = new GuardedDemo();
  private static final GuardedDemo SALES = GuardedDemo.salesOnly();
  private static final GuardedDemo WITH_QSYS2 =
      new GuardedDemo("QUERY_ALLOWED_SCHEMAS=SALES,QSYS2,SYSPROC,SYSTOOLS");

  @Test
  void refusalsSayWhy() {
    assertThat(SALES.failure("delete from items"))
        .hasMessage(
            "Security validation failed: The statement is refused: only queries (SELECT, WITH or"
                + " VALUES) are allowed, and this is DELETE");
    assertThat(SALES.failure("select a,\n from items"))
        .hasMessage(
            "Security validation failed: The statement could not be parsed: expected an expression"
                + " but found from at line 2, column 2");
    assertThat(new GuardedDemo("QUERY_MAX_LENGTH=8").failure("values 10"))
        .hasMessageEndingWith("has 9 characters, and QUERY_MAX_LENGTH allows 8");
    assertThat(SALES.failure("values uper('a')")).hasMessageContaining("Did you mean UPPER");
    assertThat(new GuardedDemo("DB2I_SCHEMA=").failure("select 1 from items"))
        .hasMessageContaining("Table ITEMS needs its library");
  }

  @Test
  void listsEveryNameOutsideTheAllowlist() {
    Failure failure =
        SALES.failure(
            "select cast(a as t.money), prevval for s.next, v.rate from payroll.employees");
    assertThat(failure.kind()).isEqualTo(Failure.Kind.ALLOWLIST_DENIED);
    assertThat(failure.violations())
        .containsExactly(
            "Type T.MONEY is not in the allowed schemas (SALES)",
            "Sequence S.NEXT is not in the allowed schemas (SALES)",
            "Table PAYROLL.EMPLOYEES is not in the allowed schemas (SALES)",
            "No table in scope is called V, so V.RATE would be a global variable, and library V is"
                + " not in the allowed schemas (SALES)");
  }

  @Test
  void anAliasCountsAsItsTargetButNeverRevealsIt() {
    assertThat(OPEN.check("select salary from staff").tables())
        .extracting(table -> table.qualifiedName())
        .containsExactly("PAYROLL.EMPLOYEES");
    assertThat(SALES.failure("select salry from staff"))
        .hasMessage(
            "Schema allowlist rejected the query: Table STAFF is an alias for an object that is not"
                + " in the allowed schemas (SALES)");
  }

  @Test
  void aHiddenTableLooksLikeOneThatDoesNotExist() {
    assertThat(SALES.failure("select 1 from payroll.employees").getMessage())
        .isEqualTo(
            SALES.failure("select 1 from payroll.x").getMessage().replace(".X", ".EMPLOYEES"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "values qcmdexc('x')",
        "values \"QSYS2\".\"QCMDEXC\"('x')",
        "values systools.httpgetclob('', '')",
        "values systools.putenv('a', 'b')",
        "values systools.added_by_a_site()",
        "values qsys2.added_by_a_ptf()",
        "values qsys2.get_clob_from_file('x')",
        "select * from systools.group_ptf_currency",
        "select * from systools/grpptfcur"
      })
  void refusesWhatCanActEvenWithoutAnAllowlist(String sql) {
    assertThat(OPEN.failure(sql))
        .hasMessageStartingWith("Security validation failed: ")
        .hasMessageEndingWith("is not in QUERY_ALLOWED_FUNCTIONS");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select line from table(qsys2.ifs_read('/a'))",
        "select * from table(display_journal('A', 'B')) j",
        "select * from table(systools.related_objects('A', 'B')) r",
        "select * from table(sysproc.base_table('A', 'B')) t",
        "values table_schema('STAFF')"
      })
  void anAllowlistClosesServicesThatReadRoundIt(String sql) {
    assertThat(OPEN.inspect(sql).isEmpty()).isTrue();
    assertThat(WITH_QSYS2.failure(sql)).hasMessageContaining("outside the allowed schemas");
  }

  @ParameterizedTest
  @ValueSource(strings = {"base64encode", "base64decode", "urlencode", "json2bson", "ifs_path"})
  void ibmsToolsThatOnlyComputeNeedNoListing(String function) {
    assertThat(WITH_QSYS2.inspect("values systools." + function + "(?)")).isEqualTo(Findings.NONE);
  }

  @Test
  void anAllowlistClosesCatalogViewsThatHoldValues() {
    assertThat(WITH_QSYS2.failure("select high2key from qsys2.syscolumnstat"))
        .hasMessageContaining("outside the allowed schemas");
    assertThat(WITH_QSYS2.inspect("select table_name from qsys2.systables").isEmpty()).isTrue();
  }

  @Test
  void theOperatorCanListAFunctionButItsLibraryMustStillBeAllowed() {
    String listed = "QUERY_ALLOWED_FUNCTIONS=qsys2.ifs_read,http_get";
    String sql = "select http_get(line) from table(ifs_read('/a'))";
    assertThat(new GuardedDemo(listed, "QUERY_ALLOWED_SCHEMAS=QSYS2").check(sql).text(1))
        .startsWith("select QSYS2.HTTP_GET(line) from table(QSYS2.IFS_READ('/a'))");
    assertThat(new GuardedDemo(listed, "QUERY_ALLOWED_SCHEMAS=SALES").failure(sql).kind())
        .isEqualTo(Failure.Kind.ALLOWLIST_DENIED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select anything, f.at_all from table(open_orders(1)) f order by more",
        "select \"00002\" from (select itemno, price * 2 from items) d",
        "select level, connect_by_isleaf, true from items connect by level < 2",
        "values (job_name, qsys2.job_name, sysibm.client_ipaddr, sales.some_variable)",
        "select ibmreqd from sysibm.sysdummy1",
        "select sales.ordhdr.total, ordhdr.* from ordhdr"
      })
  void passesNamesThatTheCatalogDoesNotList(String sql) {
    assertThat(SALES.inspect(sql)).isEqualTo(Findings.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select * from custmers          | -204 | SALES.CUSTMERS was not found. Did you mean CUSTOMERS?
          select totl from orders         | -206 | SALES.ORDERS.TOTL was not found. Did you mean TOTAL?
          values sales.order_totl(1)      | -204 | SALES.ORDER_TOTL was not found. Did you mean ORDER_TOTAL?
          """)
  void aMissingNameGetsDb2sErrorAndNearNames(String sql, int sqlcode, String advice) {
    Failure failure = SALES.failure(sql);
    assertThat(failure.diagnosis().sqlcode()).isEqualTo(sqlcode);
    assertThat(failure.diagnosis().recovery()).startsWith(advice);
  }

  @Test
  void aMissingNameBesideAViolationIsNotPrepared() {
    String sql = "select 1 from nowhere, payroll.employees";
    assertThat(SALES.sentDuring(() -> SALES.failure(sql))).noneMatch(s -> s.contains("NOWHERE"));
  }

  @Test
  void inspectionFindsEverythingAndPreparesNothing() {
    String sql =
        "select sales.nope(i.prise) from items i, ordrs o, payroll.employees where o.x = 1";
    assertThat(SALES.sentDuring(() -> SALES.inspect(sql))).noneMatch(s -> s.contains("prise"));
    assertThat(SALES.inspect(sql).violations()).hasSize(1);
    assertThat(SALES.inspect(sql).missing())
        .extracting(Missing::kind, Missing::name)
        .containsExactly(
            tuple(Missing.Kind.ROUTINE, "SALES.NOPE"),
            tuple(Missing.Kind.TABLE, "SALES.ORDRS"),
            tuple(Missing.Kind.COLUMN, "SALES.ITEMS.PRISE"));
  }

  @Test
  void manyUnknownNamesEndInARefusal() {
    String tables = IntStream.range(0, 900).mapToObj(i -> "t" + i).collect(Collectors.joining(","));
    String sql = "select 1 from " + tables + ", payroll.employees";
    assertThat(SALES.sentDuring(() -> SALES.failure(sql))).hasSizeLessThan(30);
    assertThat(SALES.failure(sql)).hasMessageContaining("stopped after 25");
  }

  @Test
  void starsCannotMultiplyWithoutEnd() {
    String sql = "select *, * from (".repeat(60) + "select * from items" + ") d".repeat(60);
    assertThat(SALES.failure(sql)).hasMessageContaining("more than 8000 columns");
  }

  @Test
  void theDeepestAndLongestQueriesResolve() {
    String joins = "select 1 from items" + " cross join items".repeat(899);
    String sql = "select (".repeat(99) + joins + ") from items".repeat(99);
    assertThat(SALES.check(sql).lineage().references()).hasSize(999);
  }

  @Test
  void aWarmCheckSendsNothingWhateverItsLiterals() {
    GuardedDemo demo = new GuardedDemo("QUERY_PARSE_CHECK=true");
    List<String> cold =
        demo.sentDuring(() -> demo.check("select order_total(1) from orders where status = 'O'"));
    assertThat(cold).anyMatch(sql -> sql.contains("PARSE_STATEMENT"));
    assertThat(
            demo.sentDuring(
                () -> demo.check("SELECT ORDER_TOTAL(22) FROM orders  WHERE status='C' -- again")))
        .isEmpty();
  }
}
