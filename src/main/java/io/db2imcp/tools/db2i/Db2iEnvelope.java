package io.db2imcp.tools.db2i;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.failure.Failure;
import io.db2imcp.json.Json;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.FailureDetails;
import io.db2imcp.tools.Notices;
import io.db2imcp.tools.Reply;
import io.db2imcp.tools.intercept.RateLimitFailure;
import io.db2imcp.tools.schema.OmitIfNull;
import io.db2imcp.tools.schema.Schemas;
import io.db2imcp.tools.schema.ToolJson;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The fields that mcp-server-db2i wraps every result and every failure in. */
public final class Db2iEnvelope implements Envelope<Record> {
  static final Db2iEnvelope INSTANCE = new Db2iEnvelope();

  private record Success(
      boolean success,
      @JsonUnwrapped Record result,
      @OmitIfNull @Nullable List<String> warnings,
      @OmitIfNull @Nullable Boolean truncated) {}

  private record Failed(boolean success, String error, @JsonUnwrapped FailureDetails details) {}

  private Db2iEnvelope() {}

  @Override
  public ObjectNode schema(Class<?> result) {
    return Schemas.ofOutcome(Failed.class, result);
  }

  @Override
  public Reply success(Record result, Notices notices, Call call) {
    Success success = new Success(true, result, notices.warningsOrNull(), notices.truncated());
    String json = ToolJson.MAPPER.writeValueAsString(success);
    String text =
        switch (call.settings().tools().format()) {
          case JSON -> json;
          case PRETTY -> ToolJson.PRETTY.writeValueAsString(success);
          case MARKDOWN -> MarkdownText.of(json).orElse(json);
        };
    return new Reply(json, text, false, call.links());
  }

  @Override
  public Reply failure(Failure failure, Call call) {
    FailureDetails db2 = FailureDetails.of(failure);
    Failed failed = new Failed(false, failure.getMessage(), db2);
    String text =
        failure instanceof RateLimitFailure limited
            ? Json.MAPPER.writeValueAsString(limited.details())
            : failed.error() + part("Cause", db2.cause()) + part("Recovery", db2.recovery());
    return new Reply(ToolJson.MAPPER.writeValueAsString(failed), text, true);
  }

  private static String part(String label, @Nullable String text) {
    return text == null ? "" : "\n\n" + label + ": " + text;
  }
}
