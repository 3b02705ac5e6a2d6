package io.db2imcp.failure;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call that cannot be answered. Everything in it goes to the caller and to the audit trail. */
public class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why a call failed. In lower case, it is the audit record's {@code errorKind}. */
  public enum Kind {
    SECURITY_VALIDATION,
    ALLOWLIST_DENIED,
    MASKING,
    ROW_RULE,
    PARSE_CHECK,
    BAD_PARAMS,
    SQL_ERROR,
    NOT_FOUND,
    UNKNOWN_SYSTEM,
    RATE_LIMITED,
    EXCEPTION,
    OTHER
  }

  private final Kind kind;
  private final transient List<String> violations;
  private final transient @Nullable Db2Diagnosis diagnosis;

  public Failure(Kind kind, String message) {
    this(kind, message, List.of(), null);
  }

  protected Failure(
      Kind kind, String message, List<String> violations, @Nullable Db2Diagnosis diagnosis) {
    super(message, null, false, false); // An expected outcome: a stack trace would only cost time.
    this.kind = kind;
    this.violations = List.copyOf(violations);
    this.diagnosis = diagnosis;
  }

  public static Failure badParams(String message) {
    return new Failure(Kind.BAD_PARAMS, message);
  }

  public static Failure notFound(String message) {
    return new Failure(Kind.NOT_FOUND, message);
  }

  /** A statement that we refused: the prefix, which programs match, then every reason. */
  public static Failure refusal(Kind kind, String prefix, List<String> violations) {
    return new Failure(kind, prefix + String.join("; ", violations), violations, null);
  }

  /** A statement that Db2 or its driver refused. */
  public static Failure fromDb2(String message, Db2Diagnosis diagnosis) {
    return new Failure(Kind.SQL_ERROR, message, List.of(), diagnosis);
  }

  /** The same failure, with our advice ahead of Db2's recovery text, or else after the message. */
  public Failure withAdvice(String advice) {
    return diagnosis == null
        ? new Failure(kind, getMessage() + " " + advice, violations, null)
        : new Failure(kind, getMessage(), violations, diagnosis.withAdvice(advice));
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  public Kind kind() {
    return kind;
  }

  public List<String> violations() {
    return violations;
  }

  public @Nullable Db2Diagnosis diagnosis() {
    return diagnosis;
  }

  /** Whether Db2 found fault with the statement: it was not cancelled, and its connection holds. */
  public boolean isDb2Error() {
    return diagnosis != null && !diagnosis.sqlstate().matches("57014|08\\w{3}");
  }

  public boolean mayBeInvalidNumber() {
    return diagnosis != null && diagnosis.mayBeInvalidNumber();
  }

  public boolean hasSqlcode(int sqlcode) {
    return diagnosis != null && diagnosis.sqlcode() == sqlcode;
  }
}
