package io.db2imcp.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  @ParameterizedTest
  @CsvSource({
    "union all, true, true",
    "pay, false, false",
    "payroll, true, true",
    "drop, false, false",
    "delete, false, false",
    "pay*, false, true",
    "select * from, true, true",
    "from *, false, true",
    "from*payroll, false, false"
  })
  void aPhraseIsWholeWordsOutsideStringsAndComments(
      String phrase, boolean contained, boolean matched) {
    Words words = Words.of("select * from \"Payroll\" union /* drop */ all values 'delete'");

    assertThat(words.contain(phrase)).isEqualTo(contained);
    assertThat(words.match(phrase)).isEqualTo(matched);
  }
}
