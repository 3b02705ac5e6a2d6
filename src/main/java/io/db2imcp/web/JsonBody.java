package io.db2imcp.web;

import io.db2imcp.json.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Ends a response with a small JSON document. */
final class JsonBody {
  private JsonBody() {}

  static void send(HttpServletResponse response, Object body) throws IOException {
    response.setContentType("application/json");
    response.getOutputStream().write(Json.MAPPER.writeValueAsBytes(body));
  }
}
