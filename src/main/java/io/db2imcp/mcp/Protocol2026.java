package io.db2imcp.mcp;

import io.db2imcp.json.Json;
import io.db2imcp.tools.request.Request;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.McpSchema.UnsupportedProtocolVersionData;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Protocol 2026-07-28, in which each request stands alone and headers mirror its body. */
final class Protocol2026 implements ProtocolVersion {
  static final String VERSION = "2026-07-28";

  private static final Map<String, String> NAME_PARAMS =
      Map.of("tools/call", "name", "prompts/get", "name", "resources/read", "uri");
  private static final Pattern ENCODED = Pattern.compile("=\\?base64\\?(.*)\\?=");

  static @Nullable String claimedVersion(JSONRPCRequest message) {
    return MessageReader.meta(message).get(MetaKeys.PROTOCOL_VERSION) instanceof String version
        ? version
        : null;
  }

  /** A gateway may route or permit by the headers, so they must say what the body says. */
  static void checkHeaders(HttpServletRequest http, JSONRPCRequest message) {
    String claimed = claimedVersion(message);
    if (claimed != null) {
      requireHeader(http, VERSION_HEADER, claimed, message);
    }
    String version = http.getHeader(VERSION_HEADER);
    if (!VERSION.equals(version)) {
      List<String> supported =
          Stream.concat(Stream.of(VERSION), Protocol2025.VERSIONS.stream()).toList();
      throw new BadRequest(
          400,
          message.id(),
          new JSONRPCError(
              ErrorCodes.UNSUPPORTED_PROTOCOL_VERSION,
              "Unsupported protocol version",
              new UnsupportedProtocolVersionData(supported, version)));
    }
    requireHeader(http, "Mcp-Method", message.method(), message);
    String nameParam = NAME_PARAMS.get(message.method());
    if (nameParam != null
        && message.params() instanceof Map<?, ?> params
        && params.get(nameParam) instanceof String name) {
      requireHeader(http, "Mcp-Name", name, message);
    }
  }

  private static void requireHeader(
      HttpServletRequest http, String header, String expected, JSONRPCRequest message) {
    List<String> values = Collections.list(http.getHeaders(header));
    if (values.size() != 1 || !mirrors(values.get(0), expected)) {
      String problem = "The " + header + " header must be given once, and agree with the body.";
      throw new BadRequest(
          400, message.id(), new JSONRPCError(ErrorCodes.HEADER_MISMATCH, problem));
    }
  }

  private static boolean mirrors(String value, String expected) {
    Matcher encoded = ENCODED.matcher(value);
    return encoded.matches()
        ? encoded
            .group(1)
            .equals(Base64.getEncoder().encodeToString(expected.getBytes(StandardCharsets.UTF_8)))
        : value.equals(expected);
  }

  @Override
  public JSONRPCResponse answer(JSONRPCRequest message, Request request, Endpoint endpoint) {
    JSONRPCResponse response = endpoint.handle(message, request);
    return message.method().equals("server/discover") && response.error() == null
        ? withListChanges(response)
        : response;
  }

  /** Only this version has a stream on which {@link Listeners} can tell of them. */
  private static JSONRPCResponse withListChanges(JSONRPCResponse discovered) {
    ObjectNode result = Json.MAPPER.valueToTree(discovered.result());
    for (String list : List.of("tools", "resources")) {
      result.withObjectProperty("capabilities").withObjectProperty(list).put("listChanged", true);
    }
    return JSONRPCResponse.result(discovered.id(), result);
  }

  @Override
  public int status(JSONRPCResponse response) {
    if (response.error() == null) {
      return 200;
    }
    return switch (response.error().code()) {
      case ErrorCodes.METHOD_NOT_FOUND -> 404;
      case ErrorCodes.INVALID_PARAMS, ErrorCodes.INVALID_REQUEST -> 400;
      default -> 200;
    };
  }
}
