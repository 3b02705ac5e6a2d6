package io.db2imcp.impact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameInSourceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RPGLE    | true  | '     DSTQTY            S              7  0'
          RPGLE    | true  | '     I                                  1    7 0STQTY'
          SQLRPGLE | true  | '00100c  N10stqty         IFGT      0'
          RPGLE    | true  | '     C                   Z-ADD     FOURTEEN_CHARSSTQTY'
          RPGLE    | true  | '     O                    N10STQTY         J     40'
          RPGLE    | false | '     C                   EVAL      X = LASTQTY + STQTY2'
          RPGLE    | false | '     DLASTQTY          S              7  0'
          RPGLE    | false | 'total = stock-qty;'
          CBLLE    | true  | '           MOVE STOCK-QTY OF STOCK-REC TO TOTAL.'
          CLLE     | true  | 'CHGVAR &TOTAL &STQTY'
          CLLE     | false | '     DSTQTY'
          """)
  void aNameCountsWhereItsLanguageCanHaveOne(String type, boolean named, String line) {
    assertThat(new NameInSource(List.of("STOCK_QTY", "STQTY")).isIn(line, type)).isEqualTo(named);
  }
}
