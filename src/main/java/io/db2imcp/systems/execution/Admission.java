package io.db2imcp.systems.execution;

import io.db2imcp.config.SystemSettings.Concurrency;
import io.db2imcp.failure.Failure;
import io.db2imcp.limit.Quota;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Limits the statements that run on one system at once, in all and for each caller. The others wait
 * their turn for a while, and one caller's queue holds up nobody else. Thread-safe.
 */
public final class Admission {
  private static final int MOST_WAITING_FOR_A_CALLER = 100;

  private record Waiter(String caller, CountDownLatch woken) {}

  private final String system;
  private final Concurrency limits;

  private final Deque<Waiter> queue = new ArrayDeque<>();
  private final Quota running;

  public Admission(String system, Concurrency limits) {
    this.system = system;
    this.limits = limits;
    running = new Quota(limits.total(), limits.perCaller());
  }

  /**
   * Returns when the caller may run a statement, after which it must {@link #leave}.
   *
   * @throws Failure if its turn does not come in time, or it is cancelled
   */
  public void enter(String caller, Cancellation cancellation) {
    Waiter waiter;
    synchronized (this) {
      if (running.tryTake(caller)) {
        return;
      }
      if (queue.stream().filter(other -> other.caller().equals(caller)).count()
          >= MOST_WAITING_FOR_A_CALLER) {
        throw busy(caller);
      }
      waiter = new Waiter(caller, new CountDownLatch(1));
      queue.add(waiter);
    }
    cancellation.onCancel(waiter.woken()::countDown);
    try {
      waiter.woken().await(limits.patience().toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    synchronized (this) {
      if (queue.remove(waiter)) {
        throw cancellation.isCancelled() ? cancellation.failure("Nothing was run.") : busy(caller);
      }
    }
  }

  public synchronized void leave(String caller) {
    running.release(caller);
    for (Waiter next : queue) {
      if (running.tryTake(next.caller())) {
        queue.remove(next);
        next.woken().countDown();
        return;
      }
    }
  }

  public synchronized Load load() {
    return new Load(running.taken(), queue.size());
  }

  private Failure busy(String caller) {
    String cause =
        running.hasItsShare(caller)
            ? "You already have %d statements running on system \"%s\" (QUERY_MAX_CONCURRENT_PER_CALLER)."
                .formatted(limits.perCaller(), system)
            : "System \"%s\" is busy with %d statements (QUERY_MAX_CONCURRENT)."
                .formatted(system, limits.total());
    return new Failure(Failure.Kind.OTHER, cause + " Nothing was run. Try again shortly.");
  }
}
