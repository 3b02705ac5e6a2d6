package io.db2imcp.mcp;

import io.db2imcp.access.Caller;
import io.db2imcp.session.Sessions;
import io.db2imcp.systems.Systems;
import io.db2imcp.tools.request.GrantedTools;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What the handshake tells a client that asks about its caller. Unlike {@code whoami}, it contacts
 * no system, so the console can show a page while one is down.
 */
@Dependent
record CallerMeta(Sessions sessions, Systems systems) {
  /** The key in {@code _meta}, of both the request and the result. */
  static final String KEY = "db2i-mcp/caller";

  /**
   * @param id the same for each token of one person, and for nobody else's
   * @param systems those that the caller may use, the default first
   */
  record Told(String id, List<SystemState> systems) {}

  record SystemState(String name, String state) {}

  @Inject
  CallerMeta {}

  static boolean isAskedFor(JSONRPCRequest message) {
    return MessageReader.meta(message).containsKey(KEY);
  }

  Told of(GrantedTools granted) {
    Caller caller = granted.request().caller();
    List<String> usable = sessions.systems(granted.grant());
    return new Told(
        DigestUtils.sha256Hex(caller.key() + "\n" + caller.subject()),
        systems.all().stream()
            .filter(system -> usable.contains(system.name()))
            .map(system -> new SystemState(system.name(), system.state().word()))
            .toList());
  }
}
