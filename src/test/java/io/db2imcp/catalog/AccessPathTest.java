package io.db2imcp.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.catalog.index.AccessPath;
import io.db2imcp.catalog.index.IndexAdvice;
import io.db2imcp.catalog.index.KeyColumn;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessPathTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      A, B, C      | D | false | A, B           | RADIX          | true
      A, B         | U | false | A DESC, B DESC | RADIX          | true
      A, B DESC    | D | false | "A" DESC, B    | RADIX          | true
      A, B         | D | false | A, B DESC      | RADIX          | false
      A, B         | D | false | B              | RADIX          | false
      A            | D | false | A, B           | RADIX          | false
      A            | D | true  | A              | RADIX          | false
      A            | D | false | A              | ENCODED VECTOR | false
      A            | E | false | A              | RADIX          | false
      A            | E | false | A              | ENCODED VECTOR | true
      A, B         | E | false | A              | ENCODED VECTOR | false
      """)
  void aPathSatisfiesAdviceThatStartsItsKeyInEitherDirection(
      String keys, String unique, boolean sparse, String advised, String type, boolean expected) {
    AccessPath path =
        new AccessPath(
            "T",
            new Library("L", "L"),
            "I",
            "INDEX",
            unique,
            KeyColumn.parseList(keys),
            sparse,
            false,
            null);
    IndexAdvice advice =
        new IndexAdvice(
            "L", "T", KeyColumn.parseList(advised), type, 1, 0, 0, null, null, List.of(), 1);

    assertThat(path.satisfies(advice)).isEqualTo(expected);
  }

  @Test
  void keysAreSplitAtCommasOutsideQuotes() {
    assertThat(KeyColumn.parseList("ORD#, \"a, \"\"b\"\" DESC\" DESC,DESCR ASC"))
        .containsExactly(
            new KeyColumn("ORD#", false),
            new KeyColumn("a, \"b\" DESC", true),
            new KeyColumn("DESCR", false));
  }
}
