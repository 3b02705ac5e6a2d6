package io.db2imcp.mcp;

import io.db2imcp.failure.Failure;
import io.db2imcp.tools.content.CodedFailure;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;

/** Resources and prompts have no failed result, as tools do: they fail as JSON-RPC errors. */
final class Errors {
  private static final int RESOURCE_NOT_FOUND_2025 = -32002;

  private record MissingResource(String uri) {}

  private Errors() {}

  static McpException of(Failure failure) {
    if (failure instanceof CodedFailure coded) {
      return new McpException(coded.code(), coded.getMessage());
    }
    int code =
        switch (failure.kind()) {
          case BAD_PARAMS, ALLOWLIST_DENIED, NOT_FOUND -> ErrorCodes.INVALID_PARAMS;
          default -> ErrorCodes.INTERNAL_ERROR;
        };
    return new McpException(code, failure.getMessage());
  }

  static McpException resourceNotFound(String uri, String reason) {
    return McpException.invalidParams("Resource not found: " + reason, new MissingResource(uri));
  }

  /** The 2025 revisions have a code of their own for a missing resource. */
  static JSONRPCError in2025(JSONRPCError error) {
    return error.data() instanceof MissingResource
        ? new JSONRPCError(RESOURCE_NOT_FOUND_2025, error.message(), error.data())
        : error;
  }
}
