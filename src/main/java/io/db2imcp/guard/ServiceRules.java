package io.db2imcp.guard;

import io.db2imcp.access.Rights;
import io.db2imcp.guard.Findings.Rule;
import io.db2imcp.guard.IbmNames.Effect;
import java.util.List;

/** Refuses functions and IBM's views by their effect, unless the operator has allowed them. */
final class ServiceRules {
  static final String NEEDS_WRITE = ", which needs a tool of IBM's format with readOnly: false";
  private static final String NOT_LISTED = ", and is not in QUERY_ALLOWED_FUNCTIONS";

  private final List<String> listed;
  private final SubmittedSql statement;
  private final Rights rights;
  private final FindingsLog log;
  private boolean acts;

  ServiceRules(List<String> listed, SubmittedSql statement, Rights rights, FindingsLog log) {
    this.listed = listed;
    this.statement = statement;
    this.rights = rights;
    this.log = log;
  }

  /** Whether QUERY_ALLOWED_FUNCTIONS holds it, with its library or without. */
  boolean isListed(ObjectName name) {
    return listed.contains(name.name()) || listed.contains(name.toString());
  }

  /** Whether something with this effect may be used. If not, a violation is logged. */
  boolean permits(String subject, ObjectName name, Effect effect) {
    if (effect == Effect.READS || isListed(name)) {
      return true;
    }
    if (effect == Effect.ACTS) {
      return permitsActing(
          subject + " can run commands, change things, open files or use the network");
    }
    if (isOperators()) {
      return true;
    }
    if (rights.grant().mayHideRows()) {
      log.violation(Rule.ROW_RULE, subject + " could tell of hidden rows" + NOT_LISTED);
      return false;
    }
    if (effect == Effect.UNLISTED) {
      return true;
    }
    if (rights.hasAllowlist() && effect != Effect.MEASURES) {
      log.violation(
          Rule.SECURITY, subject + " can show what lies outside the allowed schemas" + NOT_LISTED);
      return false;
    }
    if (rights.mayHideValues() && effect != Effect.NAMES) {
      log.violation(Rule.MASKING, subject + " can tell of masked values" + NOT_LISTED);
      return false;
    }
    return true;
  }

  /** For something that is known to have side effects, and is not listed. */
  boolean permitsActing(String reason) {
    if (statement.mayWrite() && (isOperators() || rights.isUnrestricted())) {
      acts = true;
      return true;
    }
    log.violation(Rule.NOT_READ_ONLY, reason + (isOperators() ? NEEDS_WRITE : NOT_LISTED));
    return false;
  }

  /** For a routine that is not listed, and of which nothing is known. */
  void unknownEffect(String reason) {
    if (statement.mayWrite() && (isOperators() || rights.isUnrestricted())) {
      acts = true;
    } else if (!isOperators()) {
      log.violation(Rule.SECURITY, reason + NOT_LISTED);
    }
  }

  /** Whether the statement was let do more than read. */
  boolean acts() {
    return acts;
  }

  private boolean isOperators() {
    return statement.author() == Author.OPERATOR;
  }
}
