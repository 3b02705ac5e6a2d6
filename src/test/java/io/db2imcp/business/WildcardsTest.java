package io.db2imcp.business;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class WildcardsTest {
  @Test
  void patternsMatchAsRegularExpressionsDo() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      String pattern = word(random, "AB*");
      String name = word(random, "AB");

      assertThat(Wildcards.matches(pattern, name))
          .as("%s on %s", pattern, name)
          .isEqualTo(name.matches(pattern.replace("*", ".*")));
    }
  }

  private static String word(Random random, String letters) {
    return random
        .ints(random.nextInt(6), 0, letters.length())
        .mapToObj(at -> letters.substring(at, at + 1))
        .collect(Collectors.joining());
  }
}
