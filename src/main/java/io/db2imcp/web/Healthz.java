package io.db2imcp.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.query.PolicyMonitor;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.Systems;
import io.db2imcp.systems.connection.SystemState;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** What {@link SystemsHealth} says, where probes made for IBM's server look. It needs no token. */
@WebServlet(Healthz.PATH)
public class Healthz extends HttpServlet {
  static final String PATH = "/healthz";
  private static final long serialVersionUID = 1L;

  private record Pool(String state, @JsonInclude(JsonInclude.Include.NON_DEFAULT) int notInForce) {}

  private record Health(String status, String timestamp, Map<String, Pool> pools) {}

  private final transient Systems systems;
  private final transient AuditLog audit;
  private final transient PolicyMonitor policy;

  @Inject
  Healthz(Systems systems, PolicyMonitor policy, AuditLog audit) {
    this.audit = audit;
    this.policy = policy;
    this.systems = systems;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Map<String, Pool> pools = new TreeMap<>();
    boolean well = audit.fault().isEmpty();
    for (Db2System system : systems.all()) {
      SystemState state = system.state();
      well &= state == SystemState.UP || state == SystemState.NOT_CONTACTED;
      pools.put(system.name(), new Pool(state.word(), policy.notInForce(system)));
    }
    Health health = new Health(well ? "ok" : "degraded", Instant.now().toString(), pools);
    JsonBody.send(response, health);
  }
}
