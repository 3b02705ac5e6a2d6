package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.InvalidArguments;
import io.db2imcp.tools.Notices;
import io.db2imcp.tools.Reply;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import io.db2imcp.tools.schema.Schemas;
import io.db2imcp.tools.schema.ToolJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * How IBM's built-in tools answer.
 *
 * @param operation how IBM's text for a Db2 error names what was being done
 * @param subject further fields of a failed result
 * @param refusalDetails further details of a refusal
 */
record IbmEnvelope(
    String operation,
    Function<Call, Map<String, Object>> subject,
    Function<Call, Map<String, Object>> refusalDetails)
    implements Envelope<IbmResult> {
  static final IbmEnvelope PLAIN =
      new IbmEnvelope("ExecuteQuery", call -> Map.of(), call -> Map.of());

  private static final String RATE_LIMITED = "-32003";
  private static final String REFUSED = "-32007";
  private static final String CANNOT_CONNECT = "-32009";
  private static final String DATABASE_ERROR = "-32010";
  private static final String INTERNAL_ERROR = "-32603";

  private record Success(
      boolean success,
      @JsonUnwrapped IbmResult result,
      @JsonProperty("executionTime") long executionTime,
      @OmitIfNull @Nullable List<String> warnings,
      @OmitIfNull @Nullable Boolean truncated) {}

  private record Failed(
      boolean success,
      @Doc("In milliseconds.") @JsonProperty("executionTime") long executionTime,
      Problem error) {}

  private record Problem(
      String code, String message, @OmitIfNull @Nullable Map<String, Object> details) {}

  IbmEnvelope keeping(Function<Call, Map<String, Object>> fields) {
    return new IbmEnvelope(operation, fields, refusalDetails);
  }

  @Override
  public ObjectNode schema(Class<?> result) {
    return Schemas.ofOutcome(Failed.class, result);
  }

  @Override
  public Reply success(IbmResult result, Notices notices, Call call) {
    long millis = call.elapsed().toMillis();
    return new Reply(
        ToolJson.MAPPER.writeValueAsString(
            new Success(true, result, millis, notices.warningsOrNull(), notices.truncated())),
        result.text(new IbmResult.Notes(millis, notices.warnings())),
        false);
  }

  @Override
  public Reply failure(Failure failure, Call call) {
    if (failure instanceof InvalidArguments invalid) {
      return refusing(invalid);
    }
    Problem problem = problem(failure, call);
    ObjectNode json =
        ToolJson.MAPPER.valueToTree(new Failed(false, call.elapsed().toMillis(), problem));
    subject.apply(call).forEach(json::putPOJO);
    String details =
        problem.details() == null
            ? ""
            : "\n\nDetails:\n" + ToolJson.PRETTY.writeValueAsString(problem.details());
    return new Reply(
        ToolJson.MAPPER.writeValueAsString(json), "Error: " + problem.message() + details, true);
  }

  /** As IBM's SDK refuses arguments: text alone, in opening words that clients match. */
  static Reply refusing(InvalidArguments problem) {
    return new Reply(
        null, "MCP error -32602: Input validation error: " + problem.getMessage(), true);
  }

  private Problem problem(Failure failure, Call call) {
    Db2Diagnosis db2 = failure.diagnosis();
    if (db2 != null) {
      return fromDb2(failure.getMessage(), db2);
    }
    Map<String, Object> details = new LinkedHashMap<>();
    if (!failure.violations().isEmpty()) {
      details.put("violations", failure.violations());
      details.putAll(refusalDetails.apply(call));
    }
    String code =
        switch (failure.kind()) {
          case RATE_LIMITED -> RATE_LIMITED;
          case SQL_ERROR, NOT_FOUND, OTHER -> DATABASE_ERROR;
          case EXCEPTION -> INTERNAL_ERROR;
          default -> REFUSED;
        };
    return new Problem(code, failure.getMessage(), details.isEmpty() ? null : details);
  }

  private Problem fromDb2(String message, Db2Diagnosis db2) {
    // Our messages put the SQLSTATE first, and IBM puts it after the text.
    String original =
        "%s, %s, %d"
            .formatted(message.replaceFirst("^\\[\\w{5}] ", ""), db2.sqlstate(), db2.sqlcode());
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("originalErrorName", "Error");
    details.put("originalMessage", original);
    details.put("sqlstate", db2.sqlstate());
    details.put("sqlcode", db2.sqlcode());
    Optional.ofNullable(db2.cause()).ifPresent(text -> details.put("cause", text));
    Optional.ofNullable(db2.recovery()).ifPresent(text -> details.put("recovery", text));
    boolean connectionException = db2.sqlstate().startsWith("08");
    return new Problem(
        connectionException ? CANNOT_CONNECT : DATABASE_ERROR,
        "Error in " + operation + ": " + original,
        details);
  }
}
