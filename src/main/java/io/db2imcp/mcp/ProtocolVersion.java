package io.db2imcp.mcp;

import io.db2imcp.tools.request.Request;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import jakarta.servlet.http.HttpServletRequest;

/** How requests are answered under one version of MCP. The 2025 revisions count as one. */
interface ProtocolVersion {
  String VERSION_HEADER = "MCP-Protocol-Version";

  /**
   * @throws BadRequest if the headers do not fit the message
   */
  static ProtocolVersion of(HttpServletRequest http, JSONRPCRequest message) {
    String version = http.getHeader(VERSION_HEADER);
    if (Protocol2026.claimedVersion(message) == null && Protocol2025.speaks(version)) {
      return new Protocol2025();
    }
    Protocol2026.checkHeaders(http, message);
    return new Protocol2026();
  }

  JSONRPCResponse answer(JSONRPCRequest message, Request request, Endpoint endpoint);

  int status(JSONRPCResponse response);
}
