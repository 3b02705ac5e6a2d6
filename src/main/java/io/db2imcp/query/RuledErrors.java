package io.db2imcp.query;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.CheckedQuery;
import io.db2imcp.systems.value.ValueDoesNotFit;
import java.util.OptionalInt;

/**
 * Db2 may evaluate a caller's expression on a row before the rule that hides it, so the text of an
 * error at run time could quote that row.
 */
final class RuledErrors {

  private static final String NEEDS_AUTHORITY =
      " The server's user profile lacks authority to an object. Under a row rule, a view is read through its tables, so authority to the view alone is not enough: an administrator must also grant SELECT on those tables, and on any that the rule reads.";

  private RuledErrors() {}

  /** The failure of a statement under a row rule, as its caller may see it. */
  static Failure of(Failure failure, CheckedQuery query, Catalog catalog) {
    if (failure instanceof ValueDoesNotFit misfit) {
      OptionalInt own = query.rules().callersPosition(misfit.position());
      return own.isPresent()
          ? new ValueDoesNotFit(own.getAsInt())
          : new Failure(
              Failure.Kind.ROW_RULE,
              "A claim of your token does not fit the column that a row rule compares it with.");
    }
    Db2Diagnosis db2 = failure.diagnosis();
    if (db2 == null || !failure.isDb2Error()) {
      return failure;
    }
    // These two could name a table that only a rule or a view reads.
    boolean namesObject =
        db2.sqlcode() == Db2Diagnosis.NOT_AUTHORIZED
            || db2.sqlcode() == Db2Diagnosis.OBJECT_NOT_FOUND;
    if (db2.isSyntaxOrAccessError() && !namesObject) {
      try {
        catalog.prepare(query.text(1));
      } catch (Failure beforeAnyRow) {
        return beforeAnyRow;
      }
    }
    return Failure.fromDb2(
        "[%s] The statement failed with SQLCODE %d. Db2's text is withheld, because a row rule applies.%s"
            .formatted(
                db2.sqlstate(),
                db2.sqlcode(),
                db2.sqlcode() == Db2Diagnosis.NOT_AUTHORIZED ? NEEDS_AUTHORITY : ""),
        db2.withoutTexts());
  }
}
