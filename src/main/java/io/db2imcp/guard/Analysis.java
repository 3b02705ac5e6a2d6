package io.db2imcp.guard;

import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.systems.execution.StatementEffects;

/** What the three passes made of a statement. */
sealed interface Analysis {
  Findings findings();

  /** The passes gave up before the end, and the findings hold a violation that says why. */
  record Stopped(Findings findings) implements Analysis {}

  /** Every name was judged. {@code acts} is true if an allowed routine can do more than read. */
  record Complete(
      Findings findings,
      ParsedQuery query,
      Resolution resolution,
      StatementRewriter.Rewritten sent,
      ResultMasks masks,
      boolean acts)
      implements Analysis {
    Lineage lineage() {
      return resolution.lineage();
    }

    CheckedQuery checked() {
      // A command can change the job, as CHGLIBL does.
      StatementEffects effects = new StatementEffects(query.changesData() || acts, acts);
      return new CheckedQuery(
          sent.text(), query.markerCount(), query, lineage(), masks, sent.rules(), effects);
    }
  }
}
