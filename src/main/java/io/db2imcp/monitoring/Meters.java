package io.db2imcp.monitoring;

import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.connection.SystemState;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Unmanaged;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.eclipse.microprofile.metrics.Counter;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;
import org.eclipse.microprofile.metrics.Timer;
import org.jspecify.annotations.Nullable;

/** MicroProfile Metrics. Loaded only where the server has that feature. Thread-safe. */
final class Meters {
  private static final String POOLS =
      "WebSphere:type=com.ibm.ws.jca.cm.mbean.ConnectionManagerMBean,jndiName=jdbc/db2i/%s,*";

  private record Series(String tool, String system, String result) {}

  private final MetricRegistry registry;

  // The registry checks and sorts the tags at every look-up.
  private final Map<Series, Counter> calls = new ConcurrentHashMap<>();
  private final Map<String, Timer> durations = new ConcurrentHashMap<>();
  private final Map<String, Counter> refusals = new ConcurrentHashMap<>();

  @Inject
  Meters(MetricRegistry registry) {
    this.registry = registry;
  }

  static @Nullable Meters find(BeanManager manager, List<Db2System> systems) {
    if (manager.getBeans(MetricRegistry.class).isEmpty()) {
      return null;
    }
    // Injected, since Liberty's registry cannot be looked up without an injection point.
    Meters meters = new Unmanaged<>(manager, Meters.class).newInstance().produce().get();
    systems.forEach(meters::watch);
    return meters;
  }

  private void watch(Db2System system) {
    Tag tag = new Tag("system", system.name());
    registry.gauge(
        about("db2i.statements.running", "Statements that hold a connection"),
        () -> system.load().running(),
        tag);
    registry.gauge(
        about("db2i.statements.waiting", "Statements in the queue"),
        () -> system.load().waiting(),
        tag);
    registry.gauge(
        about("db2i.statements.limit", "Statements that may run at once"),
        () -> system.settings().concurrency().total(),
        tag);
    registry.gauge(
        about("db2i.system.failing", "1 if the system was last found down, or refused the sign-on"),
        () ->
            system.state() == SystemState.DOWN || system.state() == SystemState.SIGN_ON_REFUSED
                ? 1
                : 0,
        tag);
    registry.gauge(
        about("db2i.pool.connections", "Connections that the pool holds open"),
        () -> pool(system, "Size"),
        tag);
    registry.gauge(
        about("db2i.pool.free", "Those of them that are not lent"),
        () -> pool(system, "Available"),
        tag);
  }

  /** Liberty's own pool metrics need its Java agent. A pool exists from its first use. */
  private static double pool(Db2System system, String attribute) {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    try {
      double total = 0;
      for (ObjectName pool :
          server.queryNames(new ObjectName(POOLS.formatted(system.name())), null)) {
        total += ((Number) server.getAttribute(pool, attribute)).doubleValue();
      }
      return total;
    } catch (JMException e) {
      return Double.NaN;
    }
  }

  void count(String tool, String system, Outcome outcome, Duration elapsed) {
    calls.computeIfAbsent(new Series(tool, system, outcome.result()), this::callCounter).inc();
    durations.computeIfAbsent(tool, this::timer).update(elapsed);
    if (outcome.refused()) {
      countRefusal(outcome.result());
    }
  }

  void countRefusal(String reason) {
    refusals.computeIfAbsent(reason, this::refusalCounter).inc();
  }

  private Counter callCounter(Series series) {
    return registry.counter(
        about("db2i.calls", "Calls of tools, resources and prompts"),
        new Tag("tool", series.tool()),
        new Tag("system", series.system()),
        new Tag("outcome", series.result()));
  }

  private Timer timer(String tool) {
    return registry.timer(
        about("db2i.call.duration", "How long calls take"), new Tag("tool", tool));
  }

  private Counter refusalCounter(String reason) {
    return registry.counter(
        about("db2i.refusals", "Requests and calls that were refused"), new Tag("reason", reason));
  }

  private static Metadata about(String name, String description) {
    return Metadata.builder().withName(name).withDescription(description).build();
  }
}
