package io.db2imcp.mcp;

import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import org.jspecify.annotations.Nullable;

/** An HTTP request that holds no message that we can act on. */
final class BadRequest extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final transient JSONRPCResponse response;

  BadRequest(int status, int code, String message) {
    this(status, null, new JSONRPCError(code, message));
  }

  BadRequest(int status, @Nullable Object id, JSONRPCError error) {
    super(error.message(), null, false, false);
    this.status = status;
    this.response = JSONRPCResponse.error(id, error);
  }

  /** For a sound request that the server cannot take now. */
  static BadRequest notNow(int status, @Nullable Object id, String reason) {
    return new BadRequest(status, id, new JSONRPCError(ErrorCodes.INTERNAL_ERROR, reason));
  }

  static BadRequest internal(@Nullable Object id) {
    return notNow(500, id, "Internal error. The server's log has the details.");
  }

  int status() {
    return status;
  }

  JSONRPCResponse response() {
    return response;
  }
}
