package io.db2imcp.mcp;

import io.db2imcp.json.Json;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;

/** Reads the JSON-RPC messages of a request body. */
final class MessageReader {
  private static final int MAX_BYTES = 1 << 20;
  private static final int SMALL_BYTES = 1 << 15;

  /** A client can stop just short of a body's end, and so hold its memory. */
  private static final Semaphore LARGE_BODIES = new Semaphore(32);

  /** The answers to a batch are all in memory at once. */
  private static final int MAX_BATCH = 10;

  /**
   * @param isBatch whether the messages came as an array, and so are answered with one
   */
  record Body(List<JSONRPCMessage> messages, boolean isBatch) {}

  private MessageReader() {}

  static Body read(HttpServletRequest http, InputStream body) throws IOException {
    String type = Objects.requireNonNullElse(http.getContentType(), "");
    if (!type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT).equals("application/json")) {
      throw new BadRequest(
          415, ErrorCodes.INVALID_REQUEST, "Content-Type must be application/json.");
    }
    try {
      Object json = Json.MAPPER.readValue(text(bytes(http, body)), Object.class);
      return json instanceof List<?> members
          ? batch(members, http)
          : new Body(List.of(message(json)), false);
    } catch (JacksonException e) {
      throw new BadRequest(400, ErrorCodes.PARSE_ERROR, "Parse error: " + reason(e));
    }
  }

  private static Body batch(List<?> members, HttpServletRequest http) {
    if (!Protocol2025.hasBatches(http.getHeader(ProtocolVersion.VERSION_HEADER))) {
      throw invalid(
          null, "In this version of MCP the body must be one JSON-RPC message, not a batch.");
    }
    if (members.isEmpty() || members.size() > MAX_BATCH) {
      throw invalid(null, "A batch must have from 1 to " + MAX_BATCH + " messages.");
    }
    List<JSONRPCMessage> messages = members.stream().map(MessageReader::message).toList();
    Set<Object> ids = new HashSet<>();
    for (JSONRPCMessage message : messages) {
      if (message instanceof JSONRPCRequest request
          && (request.method().equals("initialize") || !ids.add(request.id()))) {
        throw invalid(null, "A batch cannot hold initialize, or two requests with the same id.");
      }
    }
    return new Body(messages, true);
  }

  /** The SDK's reader would copy the whole message once more, and quote all of a bad one. */
  private static JSONRPCMessage message(@Nullable Object json) {
    if (!(json instanceof Map<?, ?> fields)) {
      throw invalid(null, "A JSON-RPC message must be a JSON object.");
    }
    Object given = fields.get("id");
    Object id =
        given instanceof String || given instanceof Integer || given instanceof Long ? given : null;
    if (id == null && fields.containsKey("id")) {
      throw invalid(null, "The id must be a string or a whole number.");
    }
    if (!"2.0".equals(fields.get("jsonrpc"))) {
      throw invalid(id, "jsonrpc must be \"2.0\".");
    }
    if (!(fields.get("method") instanceof String method)) {
      throw invalid(
          id,
          "The message must have a method. This server asks nothing, so it takes no responses.");
    }
    return id == null
        ? new JSONRPCNotification(method, fields.get("params"))
        : new JSONRPCRequest(method, id, fields.get("params"));
  }

  private static BadRequest invalid(@Nullable Object id, String problem) {
    return new BadRequest(400, id, new JSONRPCError(ErrorCodes.INVALID_REQUEST, problem));
  }

  /** The {@code _meta} of a request's parameters; empty if it has none. */
  static Map<?, ?> meta(JSONRPCRequest message) {
    return message.params() instanceof Map<?, ?> params
            && params.get("_meta") instanceof Map<?, ?> meta
        ? meta
        : Map.of();
  }

  private static byte[] bytes(HttpServletRequest http, InputStream body) throws IOException {
    long declared = http.getContentLengthLong();
    if (declared <= MAX_BYTES) {
      byte[] start =
          body.readNBytes(declared < 0 ? SMALL_BYTES : (int) Math.min(declared, SMALL_BYTES));
      byte[] bytes = start.length < SMALL_BYTES ? start : withRest(start, body);
      if (bytes.length <= MAX_BYTES) {
        return bytes;
      }
    }
    throw new BadRequest(413, ErrorCodes.INVALID_REQUEST, "The body is over the limit of 1 MiB.");
  }

  private static byte[] withRest(byte[] start, InputStream body) throws IOException {
    if (!LARGE_BODIES.tryAcquire()) {
      throw BadRequest.notNow(
          503, null, "The server is reading too many large requests. Try again shortly.");
    }
    try {
      return ArrayUtils.addAll(start, body.readNBytes(MAX_BYTES + 1 - start.length));
    } finally {
      LARGE_BODIES.release();
    }
  }

  /** Strictly, since a replaced character would change what a query finds. */
  private static String text(byte[] bytes) {
    try {
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new BadRequest(400, ErrorCodes.PARSE_ERROR, "Parse error: the body is not UTF-8.");
    }
  }

  private static String reason(JacksonException e) {
    if (e instanceof StreamConstraintsException) {
      return "the JSON is nested past %d levels, or holds an overlong name or number."
          .formatted(Json.MAX_DEPTH);
    }
    return e.getLocation() != null
        ? "the body is not valid JSON, at line %d, column %d."
            .formatted(e.getLocation().getLineNr(), e.getLocation().getColumnNr())
        : "the body is not valid JSON.";
  }
}
