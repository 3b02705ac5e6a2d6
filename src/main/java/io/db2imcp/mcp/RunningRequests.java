package io.db2imcp.mcp;

import io.db2imcp.access.Caller;
import io.db2imcp.limit.Quota;
import io.db2imcp.monitoring.Monitor;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.systems.execution.Cancellation;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.BeforeDestroyed;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Runs requests on threads of our own. The container has a handful, which calls to one slow system
 * would take from every other system and application. Cancels a request when its client says so
 * (2025) or hangs up (2026-07-28), and when the server stops.
 */
@Singleton
class RunningRequests {
  private static final Logger LOG = Logger.getLogger(RunningRequests.class.getName());
  private static final int MOST = 1000;
  private static final int MOST_FOR_A_CALLER = MOST / 2;
  private static final Duration PROBE = Duration.ofMillis(500);
  private static final Duration GRACE_AT_STOP = Duration.ofSeconds(5);

  /** Covers a cancel that the host does not confirm. */
  private static final Duration WAIT_AT_STOP = Duration.ofSeconds(15);

  /**
   * @param cancellations by request id: one, or several for a batch
   */
  private record Running(
      Sender sender, Map<Object, Cancellation> cancellations, Exchange exchange, long startNanos) {}

  private final Set<Running> running = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("db2i-mcp-call").daemon(true).build());

  private final StopSignal signal = new StopSignal(this::cancelAfterGrace);

  private final Monitor monitor;
  private final Scheduler scheduler;
  private final Quota received = new Quota(MOST, MOST_FOR_A_CALLER);

  @Inject
  RunningRequests(Monitor monitor, Scheduler scheduler) {
    this.monitor = monitor;
    this.scheduler = scheduler;
    scheduler.every(PROBE, this::probe);
    signal.watch();
  }

  /**
   * Moves a request to a thread of ours before its body is read, since that may never arrive.
   *
   * @throws BadRequest if there are too many, or the server is stopping
   */
  void receive(Caller caller, Runnable work) {
    String key = caller.key();
    if (!received.tryTake(key)) {
      throw BadRequest.notNow(
          503, null, "The server has too many calls in progress. Try again shortly.");
    }
    Runnable traced = monitor.inCurrentTrace(work);
    try {
      threads.execute(
          () -> {
            try {
              traced.run();
            } finally {
              received.release(key);
            }
          });
    } catch (RejectedExecutionException stopped) {
      received.release(key);
      throw stopping(null);
    }
  }

  /** Does the work of a request that was received, on this thread, and ends its exchange. */
  void run(
      Sender sender, Map<Object, Cancellation> cancellations, Exchange exchange, Runnable work) {
    Running entry = new Running(sender, cancellations, exchange, System.nanoTime());
    Object id = cancellations.keySet().iterator().next();
    running.add(entry);
    try {
      if (threads.isShutdown()) {
        exchange.send(503, stopping(id).response());
      } else {
        work.run();
      }
    } catch (RuntimeException e) {
      LOG.log(Level.SEVERE, "A request failed unexpectedly", e);
      exchange.send(500, BadRequest.internal(id).response());
    } finally {
      running.remove(entry);
      exchange.end();
    }
  }

  private static BadRequest stopping(@Nullable Object id) {
    return BadRequest.notNow(503, id, "The server is stopping. Try again.");
  }

  /**
   * Clients that cannot be told apart may use the same id. Then neither loses its call to the
   * other.
   */
  void cancel(Sender sender, Object id) {
    List<Cancellation> matches =
        running.stream()
            .filter(entry -> entry.sender().equals(sender))
            .map(entry -> entry.cancellations().get(id))
            .filter(Objects::nonNull)
            .toList();
    if (matches.size() == 1) {
      matches.get(0).cancel();
    }
  }

  private void probe() {
    for (Running entry : running) {
      long age = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - entry.startNanos());
      if (age >= PROBE.toMillis() && !entry.exchange().clientIsThere()) {
        entry.cancellations().values().forEach(Cancellation::cancel);
      }
    }
  }

  private void cancelAfterGrace() {
    scheduler.every(GRACE_AT_STOP, PROBE, this::cancelAll);
  }

  private void cancelAll() {
    running.forEach(entry -> entry.cancellations().values().forEach(Cancellation::cancelForStop));
  }

  /**
   * Runs before any bean is destroyed, since a call needs the audit log to end. Liberty does not
   * wait for calls when only the application stops, and at a signal sometimes waits just a second.
   */
  void stop(
      @Observes(notifyObserver = Reception.IF_EXISTS) @BeforeDestroyed(ApplicationScoped.class)
          Object event) {
    threads.shutdown();
    signal.forget();
    cancelAll();
    try {
      if (!threads.awaitTermination(WAIT_AT_STOP.toMillis(), TimeUnit.MILLISECONDS)) {
        LOG.warning(running.size() + " calls did not end in time, and may have no audit record.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
