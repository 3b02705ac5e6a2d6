package io.db2imcp.systems.execution;

import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.scheduling.Uptime;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets any thread call off one caller's request, and the statement running for it. */
public final class Cancellation {
  static final Db2Diagnosis DIAGNOSIS = new Db2Diagnosis("57014", -952, null, null);

  private final CompletableFuture<String> reason;
  private final Supplier<Duration> elapsed;

  /** For work that may send statements for as long as it needs, such as a command. */
  public Cancellation() {
    this(new CompletableFuture<>(), () -> Duration.ZERO);
  }

  private Cancellation(CompletableFuture<String> reason, Supplier<Duration> elapsed) {
    this.reason = reason;
    this.elapsed = elapsed;
  }

  /** The same request, whose statements must all end by one deadline that counts from now. */
  public Cancellation timedBy(Uptime uptime) {
    Duration start = uptime.now();
    return new Cancellation(reason, () -> uptime.now().minus(start));
  }

  /** How long a statement may take now: its own limit, or less if the call's deadline is nearer. */
  long millisLeft(Timeout timeout) {
    return Math.min(timeout.millis(), timeout.ofWholeCall().millis() - elapsed.get().toMillis());
  }

  public void cancel() {
    reason.complete("The call was cancelled.");
  }

  public void cancelForStop() {
    reason.complete("The call was cancelled because the server is stopping. Try again.");
  }

  public boolean isCancelled() {
    return reason.isDone();
  }

  /**
   * Returns when the work is done or the time has passed.
   *
   * @throws Failure if the request is cancelled first
   */
  public void await(CompletableFuture<?> work, Timeout timeout) {
    CountDownLatch woken = new CountDownLatch(1);
    work.thenRun(woken::countDown);
    onCancel(woken::countDown);
    try {
      woken.await(millisLeft(timeout), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancelForStop();
    }
    if (isCancelled()) {
      throw failure("Nothing was run.");
    }
  }

  void onCancel(Runnable action) {
    reason.thenRun(action);
  }

  /**
   * @param outcome what became of the statement
   */
  Failure failure(String outcome) {
    return Failure.fromDb2("[57014] " + reason.join() + " " + outcome, DIAGNOSIS);
  }
}
