package io.db2imcp.guard.statement;

import io.db2imcp.catalog.NearNames;
import io.db2imcp.failure.Failure;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Why a statement cannot run. All of it may be shown to the caller who wrote the statement. */
public record Findings(List<Violation> violations, List<Missing> missing) {
  public static final Findings NONE = new Findings(List.of(), List.of());

  /** The rule that a statement breaks. A refusal is named after the first of these that applies. */
  public enum Rule {
    /** Anything but one query that only reads, or a function with side effects. */
    NOT_READ_ONLY(Failure.Kind.SECURITY_VALIDATION, "Security validation failed: "),
    SYNTAX(Failure.Kind.SECURITY_VALIDATION, "Security validation failed: "),
    /** A limit, a function that is not allowed, or a name that cannot be checked. */
    SECURITY(Failure.Kind.SECURITY_VALIDATION, "Security validation failed: "),
    ALLOWLIST(Failure.Kind.ALLOWLIST_DENIED, "Schema allowlist rejected the query: "),
    MASKING(Failure.Kind.MASKING, "Column masking rejected the query: "),
    ROW_RULE(Failure.Kind.ROW_RULE, "Row rule rejected the query: "),
    /** Db2's own parser did not read it as the guard did. */
    PARSE_CHECK(Failure.Kind.PARSE_CHECK, "Security validation failed: ");

    final Failure.Kind kind;
    final String prefix;

    Rule(Failure.Kind kind, String prefix) {
      this.kind = kind;
      this.prefix = prefix;
    }
  }

  /** One thing that is wrong with a statement. */
  public sealed interface Finding {}

  /** One reason to refuse. */
  public record Violation(Rule rule, String message) implements Finding {}

  /**
   * A name that the catalog lacks, in an allowed library.
   *
   * @param name {@code LIBRARY.NAME}; for a column, {@code LIBRARY.TABLE.COLUMN} when only one
   *     table could have held it, and otherwise as written
   * @param nearNames real names that it may have meant, the nearest first
   */
  public record Missing(Kind kind, String name, List<String> nearNames) implements Finding {
    /** What the name should have been. */
    public enum Kind {
      TABLE,
      COLUMN,
      ROUTINE
    }

    public String sentence() {
      return (name + " was not found. " + NearNames.suggestion(nearNames)).strip();
    }
  }

  public static Findings of(Rule rule, String message) {
    return new Findings(List.of(new Violation(rule, message)), List.of());
  }

  public boolean isEmpty() {
    return violations.isEmpty() && missing.isEmpty();
  }

  public boolean breaks(Rule rule) {
    return violations.stream().anyMatch(violation -> violation.rule() == rule);
  }

  public boolean onlyLacksNames() {
    return violations.isEmpty() && !missing.isEmpty();
  }

  /** The near names, as sentences; empty if there are none. */
  public String advice() {
    return missing.stream()
        .filter(name -> !name.nearNames().isEmpty())
        .map(Missing::sentence)
        .collect(Collectors.joining(" "));
  }

  public StatementRefusedException refusal() {
    List<Violation> reasons =
        violations.isEmpty() ? missing.stream().map(Findings::unchecked).toList() : violations;
    Rule rule = reasons.stream().map(Violation::rule).min(Comparator.naturalOrder()).orElseThrow();
    return new StatementRefusedException(
        rule, reasons.stream().map(Violation::message).distinct().toList());
  }

  private static Violation unchecked(Missing name) {
    String message = name.name() + " is not in the catalog, so it cannot be checked";
    return new Violation(
        Rule.SECURITY,
        name.kind() == Missing.Kind.COLUMN
            ? message + " (write a global variable with its library)"
            : message);
  }
}
