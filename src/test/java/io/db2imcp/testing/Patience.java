package io.db2imcp.testing;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** How long tests wait. Each limit leaves room for a machine that is both slow and busy. */
public final class Patience {
  /** For what a running server does at once, such as an answer, a cancel or a reload. */
  public static final Duration LIMIT = Duration.ofSeconds(30);

  /** For a JVM's start or end, which takes many seconds while others start too. */
  public static final Duration PROCESS_LIMIT = Duration.ofMinutes(3);

  private Patience() {}

  public static ConditionFactory await() {
    return Awaitility.await().atMost(LIMIT);
  }

  public static ConditionFactory awaitProcess() {
    return Awaitility.await().atMost(PROCESS_LIMIT);
  }

  /** The result, which must come within the {@link #LIMIT}. */
  public static <T> T join(CompletableFuture<T> result) {
    return result.orTimeout(LIMIT.toSeconds(), TimeUnit.SECONDS).join();
  }
}
