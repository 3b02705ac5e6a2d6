package io.db2imcp.tools.db2i.query;

import io.db2imcp.tools.db2i.business.GetBusinessContext;
import io.db2imcp.tools.db2i.catalog.DescribeTable;
import io.db2imcp.tools.request.GrantedTools;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells a model to read a table's business context first, if the caller has a tool that shows it.
 */
public final class ContextAdvice {
  private ContextAdvice() {}

  /** Ends the description of a tool that takes SQL, since many clients show no instructions. */
  static String after(String description, GrantedTools granted) {
    return of(granted).map(advice -> description + " " + advice).orElse(description);
  }

  public static Optional<String> of(GrantedTools granted) {
    return Stream.of(GetBusinessContext.NAME, DescribeTable.NAME)
        .filter(tool -> !granted.annotations(tool).all().isEmpty())
        .findFirst()
        .map(
            tool ->
                "Before writing SQL on a table, call "
                    + tool
                    + " for it: that explains its codes, its joins and the row filters that most questions need.");
  }
}
