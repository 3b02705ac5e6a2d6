package io.db2imcp.scheduling;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * Runs all of the application's timed work. The JDK's one timer thread only hands each task to a
 * worker, so a task that blocks on a disk or a client delays no other. Thread-safe.
 */
@Singleton
public class Scheduler {
  private static final Logger LOG = Logger.getLogger(Scheduler.class.getName());

  private final ExecutorService workers =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("db2i-mcp-timer").daemon(true).build());

  /** Runs the task once, on the given threads. If they have been shut down, it is dropped. */
  public static void after(Duration delay, Executor threads, Runnable task) {
    CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, threads)
        .execute(task);
  }

  /** Starts work that may block, and that its caller will not wait for without a limit. */
  public <T> CompletableFuture<T> supply(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, workers);
  }

  /** Repeats the task until the application stops, with this pause before each run. */
  public void every(Duration pause, Runnable task) {
    every(pause, pause, task);
  }

  public void every(Duration firstPause, Duration pause, Runnable task) {
    after(
        firstPause,
        workers,
        () -> {
          try {
            task.run();
          } catch (RuntimeException e) {
            LOG.log(Level.SEVERE, "A timed task failed, and will be run again", e);
          }
          every(pause, task);
        });
  }

  @PreDestroy
  void stop() {
    workers.shutdownNow();
  }
}
