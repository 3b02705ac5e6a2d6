package io.db2imcp.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.db2imcp.access.profile.HostSignIn;
import io.db2imcp.config.AuditSettings;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a call's audit record. This decides how much of a statement and its values is kept.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record CallLine(
    String tool,
    String identity,
    @Nullable String subject,
    @Nullable String clientId,
    List<String> roles,
    @Nullable String system,
    @Nullable String profile,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String sql,
    List<ColumnRead> columns,
    @Nullable Boolean columnsIncomplete,
    String outcome,
    @Nullable Integer paramCount,
    @Nullable List<? extends @Nullable Object> params,
    @Nullable Map<String, @Nullable Object> args,
    @Nullable String intent,
    @Nullable Client client,
    String session,
    @Nullable Integer rowCount,
    @Nullable Long updateCount,
    long durationMs,
    @Nullable Long bytes,
    @Nullable String exportId,
    @Nullable Boolean truncated,
    @Nullable List<String> skippedFilters,
    @Nullable Boolean valid,
    @Nullable String error,
    @Nullable String sqlstate,
    @Nullable Integer sqlcode,
    @Nullable List<String> violations,
    @Nullable String errorKind,
    @Nullable String rejectedBy) {

  private static final List<String> STATEMENT_ARGUMENTS = List.of("sql", "sql_statement");

  static CallLine of(AuditedCall call, AuditSettings settings) {
    CallFacts facts = call.facts();
    HostSignIn signIn = call.caller().signIn();
    Failure failure = call.failure();
    Db2Diagnosis diagnosis = failure == null ? null : failure.diagnosis();
    // A call that failed before it noted its statement still has it among its arguments.
    String sql = facts.sql == null ? statementAmong(call.arguments()) : facts.sql;
    return new CallLine(
        call.tool(),
        call.caller().identity(),
        call.caller().subject(),
        call.caller().claims().clientId(),
        facts.roles,
        facts.system,
        facts.profile == null && signIn != null ? signIn.profile() : facts.profile,
        sql == null || facts.writes || settings.sql() == AuditSettings.SqlDetail.FULL
            ? sql
            : "sha256:" + DigestUtils.sha256Hex(sql),
        facts.columns(),
        facts.columnsIncomplete ? true : null,
        outcome(failure),
        facts.params == null ? null : facts.params.size(),
        settings.params() ? facts.params : null,
        otherArguments(call.arguments(), sql != null),
        call.intent(),
        call.client(),
        DigestUtils.sha256Hex(call.caller().key()).substring(0, 12),
        facts.rowCount,
        facts.updateCount,
        call.duration().toMillis(),
        facts.bytes,
        facts.exportId,
        facts.truncated ? true : null,
        facts.skippedFilters.isEmpty() ? null : facts.skippedFilters,
        facts.valid,
        failure == null ? null : failure.getMessage(),
        diagnosis == null ? null : diagnosis.sqlstate(),
        diagnosis == null ? null : diagnosis.sqlcode(),
        failure == null || failure.violations().isEmpty() ? null : failure.violations(),
        failure == null ? null : failure.kind().name().toLowerCase(Locale.ROOT),
        failure == null ? null : rejectedBy(failure));
  }

  private static @Nullable String statementAmong(Map<String, @Nullable Object> arguments) {
    for (String name : STATEMENT_ARGUMENTS) {
      if (arguments.get(name) instanceof String text) {
        return text;
      }
    }
    return null;
  }

  /** Leaves out statements and their values, which MCP_AUDIT_SQL and MCP_AUDIT_PARAMS govern. */
  private static @Nullable Map<String, @Nullable Object> otherArguments(
      Map<String, @Nullable Object> arguments, boolean hasStatement) {
    if (hasStatement) {
      return null;
    }
    Map<String, @Nullable Object> others = new HashMap<>(arguments);
    others.keySet().removeAll(STATEMENT_ARGUMENTS);
    others.remove("params");
    return others;
  }

  private static String outcome(@Nullable Failure failure) {
    if (failure == null) {
      return "success";
    }
    return failure.kind() == Failure.Kind.RATE_LIMITED ? "rate_limited" : "error";
  }

  private static @Nullable String rejectedBy(Failure failure) {
    return switch (failure.kind()) {
      case SECURITY_VALIDATION -> "validator";
      case ALLOWLIST_DENIED -> "allowlist";
      case PARSE_CHECK -> "parse_check";
      case SQL_ERROR -> "db2";
      default -> null;
    };
  }
}
