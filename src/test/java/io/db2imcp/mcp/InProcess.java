package io.db2imcp.mcp;

import io.db2imcp.json.Json;
import io.db2imcp.tools.request.Request;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import jakarta.enterprise.inject.Instance;
import java.io.IOException;
import java.io.UncheckedIOException;

/** What the servlet does with a 2025 client's message, without HTTP. */
public final class InProcess {
  private final Endpoint endpoint;

  public InProcess(Instance<Object> beans) {
    endpoint = beans.select(Endpoint.class).get();
  }

  public String answer(String body, Request request) {
    try {
      JSONRPCRequest message = (JSONRPCRequest) JsonRpc.deserializeMessage(Endpoint.JSON, body);
      return Json.MAPPER.writeValueAsString(new Protocol2025().answer(message, request, endpoint));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
