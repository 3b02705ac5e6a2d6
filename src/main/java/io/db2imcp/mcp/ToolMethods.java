package io.db2imcp.mcp;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.tools.Reply;
import io.db2imcp.tools.registry.Dispatcher;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.ResourceLink;
import io.modelcontextprotocol.modern.McpSchema.TextContent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.util.RawValue;

/**
 * Lists and calls tools. The SDK's own feature would drop the annotations that IBM's tools add, and
 * refuse bad arguments before the interceptors could audit and count the call.
 */
final class ToolMethods implements MethodGroup.Handler {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Listed(
      String name,
      String title,
      String description,
      JsonNode inputSchema,
      JsonNode outputSchema,
      Object annotations,
      @JsonProperty("_meta") @Nullable Object meta) {}

  private record Listing(List<Listed> tools, String resultType, long ttlMs, CacheScope cacheScope)
      implements McpSchema.Result {
    @Override
    public Map<String, Object> meta() {
      return Map.of();
    }
  }

  @Override
  public McpSchema.Result answer(String method, Params params, Dispatcher dispatcher) {
    return method.equals("tools/list") ? list(dispatcher) : call(dispatcher, params.fields());
  }

  private static McpSchema.Result list(Dispatcher dispatcher) {
    List<Listed> tools =
        dispatcher.tools().stream()
            .map(
                tool ->
                    new Listed(
                        tool.name(),
                        tool.spec().title(),
                        tool.description(dispatcher.granted()),
                        tool.inputSchema(dispatcher.granted()),
                        tool.outputSchema(),
                        tool.traits().annotations(),
                        tool.traits().meta()))
            .toList();
    return new Listing(tools, "complete", 0, CacheScope.PRIVATE);
  }

  private static McpSchema.Result call(Dispatcher dispatcher, Map<?, ?> params) {
    if (!(params.get("name") instanceof String name)) {
      throw McpException.invalidParams("tools/call needs the tool's name, as a string.");
    }
    Reply reply =
        dispatcher
            .call(name, () -> arguments(params.get("arguments")))
            .orElseThrow(
                () -> dispatcher.refuse(name, McpException.invalidParams("Unknown tool: " + name)));

    CallToolResult.Builder result =
        CallToolResult.builder()
            .addContent(TextContent.builder(reply.text()).build())
            .isError(reply.failed());
    if (reply.json() != null) {
      // Already JSON: the SDK would otherwise copy every row into maps once more.
      result.structuredContent(new RawValue(reply.json()));
    }
    for (Reply.Link link : reply.links()) {
      result.addContent(
          ResourceLink.builder(link.uri(), link.name()).mimeType(link.mimeType()).build());
    }
    return result.build();
  }

  private static Map<String, @Nullable Object> arguments(@Nullable Object given) {
    if (given != null && !(given instanceof Map<?, ?>)) {
      throw McpException.invalidParams("The arguments of tools/call must be a JSON object.");
    }
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    Params.of(given).fields().forEach((name, value) -> arguments.put(name.toString(), value));
    return arguments;
  }
}
