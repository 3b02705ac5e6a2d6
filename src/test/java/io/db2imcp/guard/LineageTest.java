package io.db2imcp.guard;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.OutputColumn;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.sql.tree.Span;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LineageTest {
  private static final GuardedDemo DEMO = GuardedDemo.salesOnly();
  private static final Set<String> SECRET =
      Set.of(
          "SALES.CUSTOMERS.TAX_ID",
          "SALES.CUSTOMERS.EMAIL",
          "SALES.CUSTOMER_CONTACTS.TIN",
          "SALES.CUSTOMER_CONTACTS.MAIL");

  /** The no-leak cases in which a secret only passes through. In the others it is used. */
  private static final Set<String> PASSING_THROUGH =
      Set.of("009", "010", "021", "022", "023", "024", "025", "026", "027", "055");

  static Stream<GuardCase> maskCases() {
    // One case reads QSYS2, and so never gets as far as a lineage.
    return GuardCase.ALL.stream().filter(c -> c.isAboutMasks() && !c.sql().contains("QSYS2"));
  }

  private static Lineage lineage(String sql) {
    return DEMO.check(sql).lineage();
  }

  private static List<Use> usesOfSecrets(Lineage lineage) {
    return lineage.columns().entrySet().stream()
        .filter(read -> SECRET.contains(read.getKey().toString()))
        .flatMap(read -> read.getValue().stream())
        .distinct()
        .toList();
  }

  @ParameterizedTest
  @MethodSource("maskCases")
  void showsEveryWayInWhichASecretReachesTheResult(GuardCase mask) {
    Lineage lineage = lineage(mask.sql());
    boolean shown =
        lineage.outputs().stream()
            .anyMatch(o -> o instanceof OutputColumn c && SECRET.contains("" + c.source()));
    boolean used = !usesOfSecrets(lineage).isEmpty();
    if (mask.expect().equals("allow")) {
      assertThat(List.of(shown, used)).containsExactly(false, false);
    } else if (mask.expect().equals("masked") || PASSING_THROUGH.contains(mask.id().substring(5))) {
      assertThat(List.of(shown, used)).containsExactly(true, false);
    } else {
      assertThat(used).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select cutxid, (email) e, -custno, 1 one from cusmas      | CUTXID=TAX_ID E=EMAIL null ONE
          select * from items                                       | ITEMNO=ITEMNO DESCR=DESCR PRICE=PRICE
          select c, a from items i (a, b, c)                        | C=PRICE A=ITEMNO
          with w (x) as (select tax_id from customers) select w.x y, * from w | Y=TAX_ID X=TAX_ID
          select cutxid from (select * from customers) d            | CUTXID=TAX_ID
          select l.* from customers c, lateral (select c.email m from items) l | M=EMAIL
          select * from items join order_lines using (price, itemno) | PRICE ITEMNO DESCR=DESCR ORDERNO=ORDERNO LINENO=LINENO QTY=QTY
          select f.*, email, total from table(open_orders(1)) f, customers | ... EMAIL=EMAIL TOTAL
          select * from json_table('1', '$' columns (a int, b int)) j | A B
          select descr from items union select name from customers  | DESCR
          values (1, 2)                                             | null null
          """)
  void givesEachResultColumnItsNameAndSource(String sql, String expected) {
    assertThat(lineage(sql).outputs().stream().map(LineageTest::describe).collect(joining(" ")))
        .isEqualTo(expected);
  }

  private static String describe(Lineage.Output output) {
    return output instanceof OutputColumn column
        ? column.name() + (column.source() == null ? "" : "=" + column.source().column().name())
        : "...";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select +tax_id from customers                                        | EXPRESSION
          select custno from customers, table(open_orders(tax_id)) f           | EXPRESSION
          select 1 from (select email e from customers) d where e > 'a'        | PREDICATE
          select 1 from customers connect by prior tax_id = name               | PREDICATE
          select 1 from customers a join customers b using (cutxid)            | JOIN
          select 1 from customers group by rollup (email)                      | GROUPING
          select email e from customers order by e                             | ORDERING
          select email e from customers order by length(e)                     | ORDERING
          select city email from customers order by length(email)              | ORDERING
          select name, email from customers order by +2                        | ORDERING
          (select name, email from customers) order by 2                       | ORDERING
          select f.*, email from table(open_orders(1)) f, customers order by 6 | ORDERING
          select distinct * from customers                                     | DISTINCT
          select email from customers intersect values 'a'                     | SET_OPERATION
          select 1 from items where descr in (select email from customers)     | SUBQUERY
          select hash_row(c) from customers c                                  | ROW_HASH
          select hash_row(d) from (select email from customers) d              | ROW_HASH
          select a from (select f.*, email from table(open_orders(1)) f, customers) d (a, b) | UNTRACED
          select (select max(email) from table(open_orders(1)) f) from customers | EXPRESSION
          select (select max(a) from (values 1) v (email), (select email a from items) d) from customers | EXPRESSION
          select (select 1 from (values 1) v (email), items join orders on email = 'a') from customers | JOIN
          """)
  void saysHowAColumnIsUsed(String sql, Use use) {
    assertThat(usesOfSecrets(lineage(sql))).containsExactly(use);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select city email from customers order by email
          select name, email from customers order by 1
          select name from (select * from customers) d
          select 1 from items where exists (select * from customers)
          select rrn(c) from customers c
          select (select max(email) from (select descr email from items) d) from customers
          """)
  void findsNoUseWhereThereIsNone(String sql) {
    assertThat(usesOfSecrets(lineage(sql))).isEmpty();
  }

  @Test
  void keepsEachReferenceToATableApart() {
    CheckedQuery query =
        DEMO.check(
            "select a.delflg from cusmas as a join (select * from customers) b"
                + " on a.custno = 1 where b.delflg = 'N'");
    List<TableReference> references = query.lineage().references();

    assertThat(query.tables())
        .extracting(t -> t.qualifiedName())
        .containsExactly("SALES.CUSTOMERS");
    assertThat(references).extracting(TableReference::correlation).containsExactly("A", null);
    assertThat(references)
        .extracting(TableReference::span)
        .containsExactly(new Span(5, 8), new Span(13, 14));
    assertThat(references.get(0).testedColumns())
        .extracting(Column::name)
        .containsExactly("CUSTNO");
    assertThat(references.get(1).testedColumns())
        .extracting(Column::name)
        .containsExactly("DELFLG");
    assertThat(references.get(0).columns().entrySet())
        .map(read -> Map.entry(read.getKey().name(), read.getValue()))
        .containsExactly(Map.entry("CUSTNO", Set.of(Use.JOIN)), Map.entry("DELFLG", Set.of()));
  }
}
