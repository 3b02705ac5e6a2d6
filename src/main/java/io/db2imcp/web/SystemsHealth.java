package io.db2imcp.web;

import io.db2imcp.query.PolicyMonitor;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.Systems;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/**
 * Names each system's last known state. It contacts none, since a probe that signs on can disable a
 * profile; and it stays up, since an instance out of rotation could not say what is wrong.
 */
@Readiness
@Singleton
public record SystemsHealth(Systems systems, PolicyMonitor policy) implements HealthCheck {
  @Inject
  public SystemsHealth {}

  @Override
  public HealthCheckResponse call() {
    HealthCheckResponseBuilder response = HealthCheckResponse.named("db2i-systems").up();
    for (Db2System system : systems.all()) {
      response.withData(system.name(), system.state().word());
      if (policy.notInForce(system) > 0) {
        response.withData(system.name() + ".notInForce", policy.notInForce(system));
      }
    }
    return response.build();
  }
}
