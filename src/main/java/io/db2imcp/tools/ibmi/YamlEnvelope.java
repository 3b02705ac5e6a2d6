package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.failure.Failure;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.FailureDetails;
import io.db2imcp.tools.InvalidArguments;
import io.db2imcp.tools.Notices;
import io.db2imcp.tools.Reply;
import io.db2imcp.tools.schema.Schemas;
import io.db2imcp.tools.schema.ToolJson;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * How IBM-format tools answer, which is not how IBM's built-in tools do.
 *
 * @param markdown null for JSON text
 */
record YamlEnvelope(IbmOptions.@Nullable Markdown markdown) implements Envelope<YamlResult> {
  /** IBM gives every failure of such a tool this one code. */
  private static final int ERROR_CODE = -32603;

  private record Failed(
      boolean success,
      List<Map<String, Object>> data,
      String error,
      @JsonProperty("errorCode") int errorCode,
      @JsonProperty("errorDetails") Details errorDetails) {}

  private record Details(
      @JsonProperty("toolName") String toolName, @JsonUnwrapped FailureDetails cause) {}

  @Override
  public ObjectNode schema(Class<?> result) {
    ObjectNode schema = Schemas.ofResult(Failed.class);
    schema
        .withObjectProperty("properties")
        .setAll(Schemas.ofResult(result).withObjectProperty("properties"));
    schema.putArray("required").add("success").add("data");
    return schema;
  }

  @Override
  public Reply success(YamlResult bare, Notices notices, Call call) {
    YamlResult result =
        new YamlResult(true, bare.data(), bare.metadata().withWarnings(notices.warningsOrNull()));
    return new Reply(
        ToolJson.MAPPER.writeValueAsString(result),
        markdown == null
            ? ToolJson.PRETTY.writeValueAsString(result)
            : YamlMarkdown.of(result, markdown),
        false);
  }

  @Override
  public Reply failure(Failure failure, Call call) {
    if (failure instanceof InvalidArguments invalid) {
      return IbmEnvelope.refusing(invalid);
    }
    Details details = new Details(call.name(), FailureDetails.of(failure));
    return new Reply(
        ToolJson.MAPPER.writeValueAsString(
            new Failed(false, List.of(), failure.getMessage(), ERROR_CODE, details)),
        "Error executing '" + call.name() + "': " + failure.getMessage(),
        true);
  }
}
