package io.db2imcp.guard.allow;

import io.db2imcp.access.Rights;
import io.db2imcp.catalog.Library;
import io.db2imcp.guard.allow.IbmNames.Effect;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.ObjectName;
import io.db2imcp.guard.statement.SubmittedSql;
import java.util.List;
import java.util.stream.Stream;

/** Refuses functions and IBM's views by their effect, unless the operator has allowed them. */
public final class AllowedServices {
  public static final String NEEDS_WRITE =
      ", which needs a tool of IBM's format with readOnly: false";
  private static final String NOT_LISTED = ", and is not in QUERY_ALLOWED_FUNCTIONS";

  private final List<String> listed;
  private final Rights rights;
  private final boolean byOperator;
  private final boolean mayAct;
  private boolean acts;
  private boolean usesListed;

  /**
   * The listed names are those of QUERY_ALLOWED_FUNCTIONS. The roles add their {@code functions}.
   */
  public AllowedServices(List<String> listed, Rights rights, SubmittedSql sql) {
    this.listed =
        Stream.concat(
                listed.stream(),
                rights.grant().roles().stream().flatMap(role -> role.functions().stream()))
            .toList();
    this.rights = rights;
    this.byOperator = sql.author() == Author.OPERATOR;
    this.mayAct = sql.mayWrite() && (byOperator || rights.isUnrestricted());
  }

  /** Whether the name is listed, with its library or without. */
  boolean isListed(ObjectName name) {
    boolean found = listed.contains(name.name()) || listed.contains(name.toString());
    usesListed |= found;
    return found;
  }

  /** The same, by either name of the library. */
  boolean isListed(Library library, String name) {
    return isListed(new ObjectName(library.name(), name))
        || isListed(new ObjectName(library.systemName(), name));
  }

  boolean isByOperator() {
    return byOperator;
  }

  /** Whether the statement may pass values to something that could keep them or send them on. */
  public boolean mayPassValuesOn() {
    return acts || usesListed;
  }

  /** Whether something with this effect may be used. If not, a violation is logged. */
  boolean permits(String subject, ObjectName name, Effect effect, FindingsLog log) {
    if (effect == Effect.READS || isListed(name)) {
      return true;
    }
    if (effect == Effect.FETCHES && byOperator) {
      usesListed = true; // To name it in a YAML tool is to list it for that tool.
      return true;
    }
    if (effect.leavesDb2()) {
      return permitsActing(
          subject + " can run commands, change things, open files or use the network", log);
    }
    if (byOperator) {
      return true;
    }
    if (rights.grant().mayHideTables()) {
      log.violation(
          Rule.SECURITY,
          subject + " could tell of tables that your roles may not see" + NOT_LISTED);
      return false;
    }
    if (effect == Effect.DEFINITIONS) {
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

  /** Whether something unlisted that has side effects may be used. If not, logs a violation. */
  boolean permitsActing(String reason, FindingsLog log) {
    if (mayAct) {
      acts = true;
      return true;
    }
    log.violation(Rule.NOT_READ_ONLY, reason + (byOperator ? NEEDS_WRITE : NOT_LISTED));
    return false;
  }

  /** Judges an unlisted routine whose effects are unknown. */
  void unknownEffect(String reason, FindingsLog log) {
    if (mayAct) {
      acts = true;
    } else if (!byOperator) {
      log.violation(Rule.SECURITY, reason + NOT_LISTED);
    }
  }

  /** Whether the statement was allowed something that can do more than read. */
  public boolean acts() {
    return acts;
  }
}
