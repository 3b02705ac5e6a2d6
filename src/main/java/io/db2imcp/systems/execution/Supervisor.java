package io.db2imcp.systems.execution;

import io.db2imcp.failure.Failure;
import io.db2imcp.systems.connection.ConnectionGate;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * Runs a statement on a worker thread while the caller's thread watches the clock. The driver's own
 * timeout covers neither connecting nor fetching, and no JDBC call returns while a host is silent.
 */
public record Supervisor(String system, ConnectionGate gate, Executor workers) {
  /** A cancel that overtakes its statement is lost, so it is repeated. */
  private static final int CANCEL_ATTEMPTS = 3;

  private static final Duration CANCEL_WAIT = Duration.ofSeconds(1);

  private static final String CONFIRMED = "The statement was cancelled on the host.";
  private static final String UNCONFIRMED =
      "The cancel failed: the host did not confirm it, and may still be running the statement.";

  public <T> T run(Execution<T> execution, Timeout timeout, Cancellation cancellation)
      throws SQLException {
    if (cancellation.isCancelled()) {
      throw cancellation.failure("No statement was running.");
    }
    long millis = cancellation.millisLeft(timeout);
    boolean lateInCall = millis < timeout.millis() && !timeout.length().isZero();
    if (lateInCall && millis <= 0) {
      throw callTimedOut(timeout, "No statement was running.");
    }
    CountDownLatch woken = new CountDownLatch(1);
    CountDownLatch ended = new CountDownLatch(1);
    FutureTask<T> task =
        new FutureTask<>(execution::run) {
          @Override
          protected void done() {
            ended.countDown();
            woken.countDown();
          }
        };
    cancellation.onCancel(woken::countDown);
    workers.execute(task);
    try {
      woken.await(millis, TimeUnit.MILLISECONDS);
      if (task.isDone()) {
        return task.get();
      }
      execution.stop();
      if (!execution.isConnected() && !execution.mayHaveWritten()) {
        task.cancel(true);
        if (cancellation.isCancelled()) {
          throw cancellation.failure("Nothing was run.");
        }
        if (lateInCall) {
          throw callTimedOut(timeout, "No statement was running.");
        }
        gate.fellSilent();
        throw notConnected(timeout);
      }
      String outcome = cancel(execution, task, ended) ? CONFIRMED : UNCONFIRMED;
      if (execution.mayHaveWritten()) {
        // The cancel may have come too late, and with no commitment control it undoes nothing.
        outcome += " It may have taken effect, wholly or in part: check before you run it again.";
      }
      if (cancellation.isCancelled()) {
        throw cancellation.failure(outcome);
      }
      throw lateInCall ? callTimedOut(timeout, outcome) : timedOut(timeout, outcome);
    } catch (InterruptedException e) {
      execution.stop();
      workers.execute(execution::cancelOnHost);
      Thread.currentThread().interrupt();
      cancellation.cancelForStop();
      throw cancellation.failure("The statement may still be running.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof SQLException failed) {
        throw failed;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e.getCause());
    }
  }

  /** Whether the host confirmed that the statement has ended. */
  private boolean cancel(Execution<?> execution, FutureTask<?> task, CountDownLatch ended)
      throws InterruptedException {
    for (int attempt = 0; attempt < CANCEL_ATTEMPTS; attempt++) {
      workers.execute(execution::cancelOnHost);
      if (ended.await(CANCEL_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        return !lostItsConnection(task);
      }
    }
    if (!execution.isRefused()) {
      gate.fellSilent();
    }
    workers.execute(execution::discardConnection);
    task.cancel(true);
    return false;
  }

  private static boolean lostItsConnection(FutureTask<?> ended) throws InterruptedException {
    try {
      ended.get();
      return false;
    } catch (ExecutionException e) {
      return e.getCause() instanceof SQLException failed && Execution.isConnectionLost(failed);
    }
  }

  private static Failure timedOut(Timeout timeout, String outcome) {
    return Failure.fromDb2(
        "[57014] The query timed out after %s. %s Try a narrower filter."
            .formatted(timeout, outcome),
        Cancellation.DIAGNOSIS);
  }

  private static Failure callTimedOut(Timeout timeout, String outcome) {
    return Failure.fromDb2(
        "[57014] The call timed out: its statements together took %s. %s Ask for less."
            .formatted(timeout.ofWholeCall(), outcome),
        Cancellation.DIAGNOSIS);
  }

  private Failure notConnected(Timeout timeout) {
    return new Failure(
        Failure.Kind.OTHER,
        ("The call timed out after %s while waiting for a connection to system"
                + " \"%s\", which is not answering or is busy. Nothing was run.")
            .formatted(timeout, system));
  }
}
