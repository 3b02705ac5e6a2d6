package io.db2imcp.guard;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.db2imcp.access.Grant;
import io.db2imcp.access.Rights;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.testing.TestSystem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A guard in front of the demo. The parse check is off unless a setting turns it on. */
final class GuardedDemo {
  final TestSystem system;
  private final Guard guard;
  private final Rights rights;

  /**
   * @param settings each {@code NAME=value}
   */
  GuardedDemo(String... settings) {
    Map<String, String> all = new HashMap<>(Map.of("QUERY_PARSE_CHECK", "false"));
    for (String setting : settings) {
      String[] sides = setting.split("=", 2);
      all.put(sides[0], sides[1]);
    }
    system = TestSystem.demo(all);
    guard = new Guard(system.querySettings());
    rights = new Rights(system.system().settings().allowedLibraries(), List.of(), Grant.NO_POLICY);
  }

  static GuardedDemo salesOnly() {
    return new GuardedDemo("QUERY_ALLOWED_SCHEMAS=SALES");
  }

  CheckedQuery check(String sql) {
    return guard.check(system.session(rights), SubmittedSql.byCaller(sql));
  }

  Findings inspect(String sql) {
    return guard.inspect(system.session(rights), sql).findings();
  }

  Failure failure(String sql) {
    return Objects.requireNonNull(
        catchThrowableOfType(Failure.class, () -> check(sql)), "the guard passed " + sql);
  }

  /** What the host was sent while the action ran. */
  List<String> sentDuring(Runnable action) {
    system.dataSource().prepared().clear();
    action.run();
    return List.copyOf(system.dataSource().prepared());
  }
}
