package io.db2imcp.monitoring;

import io.db2imcp.systems.Systems;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reports to whichever of metrics and telemetry the server has, which may be neither. */
@Singleton
public class Monitor {

  private volatile @Nullable Meters meters;
  private volatile @Nullable Spans spans;

  /** On the container's thread, so that it removes the gauges when the application stops. */
  void start(@Observes Startup event, BeanManager manager, Systems systems) {
    if (serverHas("org.eclipse.microprofile.metrics.MetricRegistry")) {
      meters = Meters.find(manager, systems.all());
    }
    if (serverHas("io.opentelemetry.api.OpenTelemetry")) {
      spans = Spans.find(manager.createInstance());
    }
  }

  private static boolean serverHas(String type) {
    try {
      Class.forName(type);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /**
   * @param kind one of a fixed set of names, for metrics
   * @param name a name from the product or the operator's files, for spans
   * @param system null if the call opened none
   */
  public void callEnded(
      String kind, String name, @Nullable String system, Outcome outcome, Duration elapsed) {
    String where = Objects.requireNonNullElse(system, "none");
    if (meters != null) {
      meters.count(kind, where, outcome, elapsed);
    }
    if (spans != null) {
      spans.add(name, where, outcome, elapsed);
    }
  }

  /** Counts a request that was refused before it became a call. */
  public void requestRefused(int status) {
    if (meters != null) {
      meters.countRefusal("http_" + status);
    }
  }

  /** Keeps work that moves to another thread in the trace of this one. */
  public Runnable inCurrentTrace(Runnable work) {
    return spans == null ? work : spans.inCurrentTrace(work);
  }

  /** The container's span holds the request's path, and that of a download is its key. */
  public void showPathAs(String route) {
    if (spans != null) {
      spans.replacePath(route);
    }
  }
}
