package io.db2imcp.web;

import io.db2imcp.audit.AuditLog;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Down while the audit log cannot be written, since this instance then fails every call. */
@Readiness
@Singleton
public record AuditHealth(AuditLog log) implements HealthCheck {
  @Inject
  public AuditHealth {}

  @Override
  public HealthCheckResponse call() {
    HealthCheckResponseBuilder response = HealthCheckResponse.named("db2i-audit");
    return log.fault()
        .map(
            cause ->
                response
                    .down()
                    .withData(
                        "reason", "The audit log (MCP_AUDIT_LOG) cannot be written: " + cause))
        .orElseGet(response::up)
        .build();
  }
}
