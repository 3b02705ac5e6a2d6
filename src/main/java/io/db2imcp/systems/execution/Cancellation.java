package io.db2imcp.systems.execution;

import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import java.util.concurrent.CompletableFuture;

/** Lets any thread call off one caller's request, and the statement running for it. */
public final class Cancellation {
  static final Db2Diagnosis DIAGNOSIS = new Db2Diagnosis("57014", -952, null, null);

  private final CompletableFuture<String> reason = new CompletableFuture<>();

  public void cancel() {
    reason.complete("The call was cancelled.");
  }

  public void cancelForStop() {
    reason.complete("The call was cancelled because the server is stopping. Try again.");
  }

  public boolean isCancelled() {
    return reason.isDone();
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
