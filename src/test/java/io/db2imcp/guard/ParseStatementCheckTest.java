package io.db2imcp.guard;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Rights;
import io.db2imcp.catalog.host.StatementName;
import io.db2imcp.guard.statement.SubmittedSql;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The demo's parser never disagrees with the guard's, so these rows are written by hand. */
class ParseStatementCheckTest {
  private static final String QUERY =
      "with w as (select order_total(1) from items) select rrn(x) from w x";

  private static Optional<String> objection(String sql, StatementName... rows) {
    GuardedDemo demo = new GuardedDemo();
    Analysis analysis =
        new Guard(demo.system.querySettings())
            .analyse(demo.system.session(Rights.UNRESTRICTED), SubmittedSql.byCaller(sql));
    return ParseStatementCheck.objection((Analysis.Complete) analysis, List.of(rows));
  }

  @ParameterizedTest
  @CsvSource({
    "TABLE,    SALES,   ITEMS,       QUERY,        QUERY,  true",
    "TABLE,    '',      X,           QUERY,        QUERY,  true",
    "COLUMN,   '',      '',          QUERY,        QUERY,  true",
    "FUNCTION, SALES,   ORDER_TOTAL, QUERY,        QUERY,  true",
    "FUNCTION, '',      CONCAT,      QUERY,        QUERY,  true",
    "TABLE,    PAYROLL, ITEMS,       QUERY,        QUERY,  false",
    "TABLE,    '',      STAFF,       QUERY,        QUERY,  false",
    "FUNCTION, '',      QCMDEXC,     QUERY,        QUERY,  false",
    "FUNCTION, '',      MQSEND,      QUERY,        QUERY,  false",
    "SEQUENCE, SALES,   S,           QUERY,        QUERY,  false",
    "TABLE,    SALES,   ITEMS,       TARGET TABLE, QUERY,  false",
    "TABLE,    SALES,   ITEMS,       QUERY,        INSERT, false"
  })
  void everyRowMustAgree(
      String type, String library, String name, String usage, String statement, boolean agrees) {
    StatementName first = new StatementName("TABLE", "SALES", "ITEMS", "QUERY", "QUERY");
    StatementName last = new StatementName(type, library, name, usage, statement);
    assertThat(objection(QUERY, first, last).isEmpty()).isEqualTo(agrees);
  }

  @Test
  void whatOnlyDb2CannotParseIsRefusedWithDb2sReason() {
    GuardedDemo demo = new GuardedDemo("QUERY_PARSE_CHECK=true");

    assertThat(demo.failure("select price from items intersect all select price from items"))
        .hasMessageContainingAll("could not be parsed: [42601] [SQL0104]", "Token all");
  }

  @Test
  void silenceIsARefusalUnlessTheStatementNamesNothing() {
    assertThat(objection("values 1")).isEmpty();
    assertThat(objection(QUERY)).get().asString().contains("could not be parsed");
  }
}
