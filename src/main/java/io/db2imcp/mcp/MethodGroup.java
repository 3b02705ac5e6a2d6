package io.db2imcp.mcp;

import io.db2imcp.tools.registry.Dispatcher;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.Set;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/**
 * Some MCP methods, in the form that the SDK takes. They answer on the thread that asks.
 *
 * @param capability announces them to clients
 */
record MethodGroup(
    Set<String> methods, Consumer<ServerCapabilities.Builder> capability, Handler handler)
    implements McpFeature {
  static final String DISPATCHER = Dispatcher.class.getName();

  /** Answers one request, within what its caller is granted. */
  interface Handler {
    McpSchema.Result answer(String method, Params params, Dispatcher dispatcher);
  }

  @Override
  public void capabilities(ServerCapabilities.Builder capabilities) {
    capability.accept(capabilities);
  }

  @Override
  public Mono<McpAsyncResponse<McpSchema.Result>> handle(McpRequestContext context, Object params) {
    Dispatcher dispatcher = (Dispatcher) context.transportContext().get(DISPATCHER);
    Params given = Params.of(params);
    if (context.method().endsWith("/list")
        && !context.method().equals(ResourceMethods.LIST)
        && !given.cursor().isEmpty()) {
      throw McpException.invalidParams(
          "Unknown cursor. This server sends this list whole, so leave the cursor out.");
    }
    return Mono.just(McpAsyncResponse.result(handler.answer(context.method(), given, dispatcher)));
  }
}
