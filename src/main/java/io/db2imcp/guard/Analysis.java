package io.db2imcp.guard;

import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.systems.execution.StatementEffects;
import java.util.List;

/** What the three passes made of a statement. */
sealed interface Analysis {
  Findings findings();

  /** The passes gave up before the end, and the findings hold a violation that says why. */
  record Stopped(Findings findings) implements Analysis {}

  /**
   * Every name was judged.
   *
   * @param indirectReads the site's functions and variables that the statement names
   * @param acts whether an allowed routine can do more than read
   * @param mayPassValuesOn whether it uses something that could keep values or send them on
   */
  record Complete(
      Findings findings,
      ParsedQuery query,
      Resolution resolution,
      StatementRewriter.Rewritten sent,
      ResultMasks masks,
      List<Base> indirectReads,
      boolean acts,
      boolean mayPassValuesOn)
      implements Analysis {
    Lineage lineage() {
      return resolution.lineage();
    }

    CheckedQuery checked(Premises premises, ColumnsRead read) {
      // A command can change the job, as CHGLIBL does.
      StatementEffects effects = new StatementEffects(query.changesData() || acts, acts);
      return new CheckedQuery(
          sent.text(),
          query.markerCount(),
          query,
          lineage(),
          masks,
          sent.rules(),
          effects,
          new CheckedQuery.Basis(premises, effects.writes() || mayPassValuesOn, read));
    }
  }
}
