package io.db2imcp.guard;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.guard.allow.AllowedBases;
import io.db2imcp.guard.allow.AllowedFunctions;
import io.db2imcp.guard.allow.AllowedLibraries;
import io.db2imcp.guard.allow.AllowedServices;
import io.db2imcp.guard.mask.MaskCheck;
import io.db2imcp.guard.mask.ResultMasks;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.guard.resolve.Star;
import io.db2imcp.guard.row.RowRuleCheck;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.IndirectRead;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Reference;
import java.util.List;

/**
 * The second pass: holds what a statement names to the allowlist, the masks and the row rules.
 *
 * @param indirectReads is given the site's functions and variables that the statement names
 */
record Judge(
    Catalog catalog,
    AllowedLibraries libraries,
    AllowedServices services,
    AllowedBases bases,
    MaskCheck masks,
    RowRuleCheck rows,
    List<Base> indirectReads,
    FindingsLog log) {

  /**
   * Logs every finding, and says which columns of the result to mask.
   *
   * @throws FindingsLog.Stop if part of the statement is left unjudged
   */
  ResultMasks judge(ParsedQuery query, Resolution resolution) {
    AllowedFunctions functions =
        new AllowedFunctions(catalog, bases.rights(), libraries, services, this::check, log);
    for (Reference reference : query.references()) {
      switch (reference.kind()) {
        case FUNCTION -> functions.check(reference.name());
        case TYPE -> libraries.admit("Type", reference.name(), log);
        case SEQUENCE -> libraries.admit("Sequence", reference.name(), log);
        case TABLE, COLUMN -> {
          // What these mean depends on their scope, so the resolution reports them.
        }
      }
    }
    resolution.found().forEach(this::check);
    ResultMasks resultMasks = masks.check(resolution.lineage());
    rows.checkCalls();
    return resultMasks;
  }

  private void check(Resolution.Found found) {
    if (found instanceof Resolution.TableUse table) {
      bases.check("Table " + table.reference().name(), new Base.OfTable(table.table()));
      rows.check(table);
    } else if (found instanceof Star star) {
      rows.check(star);
    } else if (found instanceof Resolution.Variable variable) {
      libraries.admitVariable(variable.name(), log).ifPresent(this::check);
    } else if (found instanceof Resolution.Unresolved unresolved) {
      log.add(unresolved.finding());
    } else if (found instanceof Resolution.Stopped stopped) {
      throw new FindingsLog.Stop(stopped.reason());
    }
  }

  private void check(IndirectRead read) {
    indirectReads.add(read.object());
    bases.check(read.subject(), read.object());
    masks.check(read);
    rows.check(read);
  }
}
