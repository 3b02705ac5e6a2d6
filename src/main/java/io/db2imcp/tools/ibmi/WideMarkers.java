package io.db2imcp.tools.ibmi;

import io.db2imcp.sql.Placeholder;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.ValueDoesNotFit;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/**
 * IBM's files write {@code :status = '*ALL' OR STATUS = :status}, where each marker takes the
 * length of what it is compared with, and one of them is too short for the value. IBM's server lets
 * the driver cut the value. Here that marker is widened, so that the whole value is compared.
 */
final class WideMarkers {
  /** Each costs a round trip, and an array can bring any number. */
  private static final int MOST_WIDENED = 16;

  private static final int LONGEST_VARCHAR = 32_739;

  private WideMarkers() {}

  /** A value is found not to fit before the statement runs, so even a write runs only once. */
  static <T> T run(BoundSql statement, Function<BoundSql, T> attempt) {
    BoundSql sent = statement;
    for (int widened = 0; widened < MOST_WIDENED; widened++) {
      try {
        return attempt.apply(sent);
      } catch (ValueDoesNotFit misfit) {
        sent = widen(sent, misfit);
      }
    }
    return attempt.apply(sent);
  }

  /** A marker that is already cast stays as it is: the cast would cut the value unseen. */
  private static BoundSql widen(BoundSql statement, ValueDoesNotFit misfit) {
    int index = misfit.position() - 1;
    Placeholder marker = Placeholder.in(statement.text()).get(index);
    String rest = statement.text().substring(marker.end());
    if (!(statement.values().get(index) instanceof String value)
        || rest.matches("(?is)\\s*AS\\b.*")) {
      throw misfit;
    }
    int length = Math.min(value.getBytes(StandardCharsets.UTF_8).length, LONGEST_VARCHAR);
    return new BoundSql(
        statement.text().substring(0, marker.start()) + "CAST(? AS VARCHAR(" + length + "))" + rest,
        statement.values());
  }
}
