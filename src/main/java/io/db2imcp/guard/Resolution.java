package io.db2imcp.guard;

import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.systems.execution.StatementEffects;
import java.util.Set;

/** How far the guard got with a statement. */
sealed interface Resolution {
  Findings findings();

  /** It gave up before the end, and the findings hold a violation that says why. */
  record Stopped(Findings findings) implements Resolution {}

  /**
   * It judged every name.
   *
   * @param objects the tables, routines, types and sequences that the text names
   * @param localNames the names by which it refers to its tables and WITH definitions
   */
  record Complete(
      Findings findings,
      ParsedQuery query,
      SentText text,
      Set<ObjectName> objects,
      Set<String> localNames,
      Lineage lineage,
      ResultMasks masks,
      AppliedRules rules,
      StatementEffects effects)
      implements Resolution {
    CheckedQuery checked() {
      return new CheckedQuery(text, query.markerCount(), lineage, masks, rules, effects);
    }
  }
}
