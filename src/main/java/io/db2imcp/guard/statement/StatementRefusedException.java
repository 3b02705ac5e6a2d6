package io.db2imcp.guard.statement;

import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Findings.Rule;
import java.util.List;

/** A statement that the guard did not pass. It has not run. */
public final class StatementRefusedException extends Failure {
  private static final long serialVersionUID = 1L;

  private final Rule rule;

  StatementRefusedException(Rule rule, List<String> violations) {
    super(rule.kind, rule.prefix + String.join("; ", violations), violations, null);
    this.rule = rule;
  }

  /** The first of the rules that it breaks. */
  public Rule rule() {
    return rule;
  }
}
