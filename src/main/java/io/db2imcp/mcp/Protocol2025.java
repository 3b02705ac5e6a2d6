package io.db2imcp.mcp;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.tools.request.Request;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The 2025 revisions, which begin with {@code initialize}, translated for the SDK's 2026 server.
 */
final class Protocol2025 implements ProtocolVersion {
  static final List<String> VERSIONS = List.of("2025-11-25", "2025-06-18", "2025-03-26");

  private static final List<String> MODERN_FIELDS =
      List.of("resultType", "ttlMs", "cacheScope", "_meta");

  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Initialized(
      String protocolVersion,
      @Nullable Object capabilities,
      Implementation serverInfo,
      @Nullable Object instructions,
      @JsonProperty("_meta") @Nullable Object meta) {}

  /** The first request of a client, and all of a 2025-03-26 one, name no version. */
  static boolean speaks(@Nullable String version) {
    return version == null || VERSIONS.contains(version);
  }

  /** Only 2025-03-26 has them. */
  static boolean hasBatches(@Nullable String version) {
    return version == null || version.equals("2025-03-26");
  }

  @Override
  public JSONRPCResponse answer(JSONRPCRequest message, Request request, Endpoint endpoint) {
    if (message.method().equals("ping")) {
      return JSONRPCResponse.result(message.id(), Map.of());
    }
    boolean handshake = message.method().equals("initialize");
    Map<Object, Object> params = copy(message.params());
    Map<Object, Object> meta = copy(params.get("_meta"));
    meta.put(MetaKeys.PROTOCOL_VERSION, Protocol2026.VERSION);
    meta.put(MetaKeys.CLIENT_CAPABILITIES, Map.of());
    params.put("_meta", meta);
    String method = handshake ? "server/discover" : message.method();
    JSONRPCResponse modern =
        endpoint.handle(new JSONRPCRequest(method, message.id(), params), request);
    if (modern.error() != null) {
      return JSONRPCResponse.error(message.id(), Errors.in2025(modern.error()));
    }
    Map<Object, Object> result = copy(modern.result());
    if (handshake) {
      return JSONRPCResponse.result(message.id(), initialized(params, result, endpoint.identity()));
    }
    MODERN_FIELDS.forEach(result::remove);
    return JSONRPCResponse.result(message.id(), result);
  }

  private static Initialized initialized(
      Map<Object, Object> params, Map<Object, Object> discovered, Implementation server) {
    String version =
        params.get("protocolVersion") instanceof String wanted && VERSIONS.contains(wanted)
            ? wanted
            : VERSIONS.get(0);
    Object caller = copy(discovered.get("_meta")).get(CallerMeta.KEY);
    return new Initialized(
        version,
        discovered.get("capabilities"),
        server,
        discovered.get("instructions"),
        caller == null ? null : Map.of(CallerMeta.KEY, caller));
  }

  private static Map<Object, Object> copy(@Nullable Object json) {
    return json instanceof Map<?, ?> fields ? new LinkedHashMap<>(fields) : new HashMap<>();
  }

  /** These clients take any other status for a fault of the transport. */
  @Override
  public int status(JSONRPCResponse response) {
    return 200;
  }
}
