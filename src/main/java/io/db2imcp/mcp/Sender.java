package io.db2imcp.mcp;

import io.db2imcp.access.Caller;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One running client of one caller. Each client numbers its own requests, so an id means something
 * only together with this.
 *
 * @param tag what the client was given at {@code initialize}. The server keeps nothing under it,
 *     and it grants nothing
 */
record Sender(
    String caller, @Nullable String clientId, @Nullable String userAgent, @Nullable String tag) {
  private static final String TAG_HEADER = "Mcp-Session-Id";

  static Sender of(Caller caller, HttpServletRequest http) {
    return new Sender(
        caller.key(),
        caller.claims().clientId(),
        http.getHeader("User-Agent"),
        http.getHeader(TAG_HEADER));
  }

  /** A client of 2025 sends this header back with each message. */
  static void giveTag(HttpServletResponse response) {
    response.setHeader(TAG_HEADER, UUID.randomUUID().toString());
  }
}
