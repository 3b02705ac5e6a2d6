package io.db2imcp.systems.connection;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * jt400 signs on again for each cancel. After a change of the password, three cancels at one moment
 * would disable the profile. So one goes first, and the others wait for its answer. Thread-safe.
 */
final class CancelOrder {
  /** A cancel can hang, and the others must still go before their connections are given up. */
  private static final int WAIT_SECONDS = 2;

  private final Map<HostIdentity.Profile, CompletableFuture<Boolean>> firsts =
      new ConcurrentHashMap<>();

  /**
   * @param cancel must record a refusal, and must do nothing after one
   */
  void run(HostIdentity.Profile profile, Runnable cancel) {
    CompletableFuture<Boolean> own = new CompletableFuture<>();
    CompletableFuture<Boolean> first = firsts.putIfAbsent(profile, own);
    if (first != null) {
      first.join();
      cancel.run();
      return;
    }
    own.completeOnTimeout(false, WAIT_SECONDS, TimeUnit.SECONDS)
        .thenRun(() -> firsts.remove(profile, own));
    try {
      cancel.run();
    } finally {
      own.complete(true);
    }
  }
}
