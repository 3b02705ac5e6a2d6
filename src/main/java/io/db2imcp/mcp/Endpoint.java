package io.db2imcp.mcp;

import io.db2imcp.config.Product;
import io.db2imcp.config.Settings;
import io.db2imcp.json.Json;
import io.db2imcp.tools.content.ContentProviders;
import io.db2imcp.tools.intercept.RateLimiter;
import io.db2imcp.tools.registry.Dispatcher;
import io.db2imcp.tools.registry.ToolRegistry;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.request.Request;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The SDK's server, with what we offer. It answers on the thread that asks. */
@Dependent
class Endpoint {
  static final McpJsonMapper JSON = new JacksonMcpJsonMapper(Json.MAPPER);

  private final ToolRegistry registry;
  private final ContentProviders providers;
  private final CallerMeta callerMeta;
  private final Implementation identity;
  private final McpServer server;

  @Inject
  Endpoint(
      ToolRegistry registry,
      ContentProviders providers,
      RateLimiter limiter,
      CallerMeta callerMeta,
      Settings settings) {
    identity = Implementation.builder(settings.tools().serverName(), Product.VERSION).build();
    this.providers = providers;
    this.registry = registry;
    this.callerMeta = callerMeta;
    server =
        McpServer.builder()
            .serverInfo(identity)
            .discoverCache(0, CacheScope.PRIVATE)
            .jsonMapper(JSON)
            .requestStateCodec(unusedCodec())
            .feature(
                new MethodGroup(
                    Set.of("tools/list", "tools/call"), all -> all.tools(false), new ToolMethods()))
            .feature(
                new MethodGroup(
                    Set.of("resources/list", "resources/templates/list", "resources/read"),
                    all -> all.resources(false, false),
                    new ResourceMethods(providers)))
            .feature(
                new MethodGroup(
                    Set.of("prompts/list", "prompts/get"),
                    all -> all.prompts(false),
                    new PromptMethods(providers)))
            .feature(
                new MethodGroup(
                    Set.of("completion/complete"),
                    all -> all.completions(),
                    new CompletionMethod(providers, limiter)))
            .build();
  }

  Implementation identity() {
    return identity;
  }

  JSONRPCResponse handle(JSONRPCRequest message, Request request) {
    Dispatcher dispatcher = registry.dispatcherFor(request);
    McpTransportContext context =
        McpTransportContext.create(Map.of(MethodGroup.DISPATCHER, dispatcher));
    McpTransportResponse response =
        Objects.requireNonNull(server.handleBlocking(context, message).block());
    if (response instanceof McpTransportResponse.Error error) {
      return error.response();
    }
    JSONRPCResponse result = ((McpTransportResponse.Result) response).response();
    return message.method().equals("server/discover")
        ? forCaller(message, result, dispatcher.granted())
        : result;
  }

  /** The SDK takes its instructions once. Ours depend on the caller's tools and the last reload. */
  private JSONRPCResponse forCaller(
      JSONRPCRequest message, JSONRPCResponse response, GrantedTools granted) {
    Map<Object, Object> result = new LinkedHashMap<>((Map<?, ?>) response.result());
    providers.instructions(granted).ifPresent(text -> result.put("instructions", text));
    if (CallerMeta.isAskedFor(message)) {
      Map<Object, Object> meta = new LinkedHashMap<>();
      if (result.get("_meta") instanceof Map<?, ?> others) {
        meta.putAll(others);
      }
      meta.put(CallerMeta.KEY, callerMeta.of(granted));
      result.put("_meta", meta);
    }
    return JSONRPCResponse.result(response.id(), result);
  }

  /** We ask clients no questions, but without a codec of its own the SDK logs a warning. */
  private static RequestStateCodec unusedCodec() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return HmacRequestStateCodec.builder().jsonMapper(JSON).key(key).build();
  }
}
