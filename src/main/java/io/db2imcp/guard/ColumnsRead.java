package io.db2imcp.guard;

import io.db2imcp.audit.CallFacts;
import io.db2imcp.audit.ColumnRead;
import java.util.List;

/**
 * The columns that a statement reads, for its audit record.
 *
 * @param incomplete whether it may read others too
 */
public record ColumnsRead(List<ColumnRead> columns, boolean incomplete) {
  static final ColumnsRead UNKNOWN = new ColumnsRead(List.of(), true);

  public void noteIn(CallFacts facts) {
    columns.forEach(facts::read);
    if (incomplete) {
      facts.columnsIncomplete();
    }
  }
}
