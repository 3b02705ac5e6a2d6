package io.db2imcp.access.issuer;

import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.scheduling.Uptime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Logger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the issuer's keys fresh, so that a withdrawn one stops working and a silent issuer holds up
 * nobody. Thread-safe.
 */
public final class IssuerKeys {
  private static final Logger LOG = Logger.getLogger(IssuerKeys.class.getName());
  private static final Duration REFRESH = Duration.ofMinutes(1);

  /** While the issuer is silent, nobody can tell whether it has withdrawn a key. */
  private static final Duration LONGEST_TRUST = Duration.ofMinutes(5);

  /** Anybody can send tokens with made-up key ids, and must not be able to flood the issuer. */
  private static final Duration LEAST_PAUSE = Duration.ofSeconds(5);

  /** A request waits on one of the container's few threads. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

  private record Fetched(KeySet keys, SigningKeys signing, Duration at) {}

  private record Attempt(CompletableFuture<?> end, Duration at) {}

  private final KeyLocation location;
  private final Uptime uptime;
  private final Scheduler scheduler;
  private volatile @Nullable Fetched fetched;
  private volatile boolean failing;

  /** Guarded by this. */
  private @Nullable Attempt attempt;

  IssuerKeys(KeyLocation location, Uptime uptime, Scheduler scheduler) {
    this.location = location;
    this.uptime = uptime;
    this.scheduler = scheduler;
  }

  /** From now on, Liberty verifies tokens with these keys. The first fetch is not waited for. */
  public static IssuerKeys start(KeyLocation location, Uptime uptime, Scheduler scheduler) {
    IssuerKeys keys = new IssuerKeys(location, uptime, scheduler);
    CurrentKeysConfig.publish(KeySet.EMPTY);
    scheduler.every(Duration.ZERO, LEAST_PAUSE, keys::refreshIfDue);
    return keys;
  }

  void refreshIfDue() {
    Fetched last = fetched;
    if (last == null || failing || uptime.hasPassed(REFRESH, last.at())) {
      attempt();
    }
  }

  /** Whether the issuer has confirmed the keys recently enough for them to prove anything. */
  public boolean areFresh() {
    Fetched last = fetched;
    return last != null && !uptime.hasPassed(LONGEST_TRUST, last.at());
  }

  public boolean holds(String keyId) {
    Fetched last = fetched;
    return last != null && last.keys().ids().contains(keyId);
  }

  /** Whether a key that the issuer publishes now made the token's signature. */
  public boolean haveSigned(String token, String algorithm) {
    Fetched last = fetched;
    return last != null && last.signing().haveSigned(token, algorithm);
  }

  /**
   * Asks the issuer again, unless it has only just been asked. Callers share a fetch in progress.
   *
   * @return false if the issuer does not answer
   */
  public boolean refresh() {
    if (failing) {
      return false;
    } // The timed task finds out when it is back.
    Attempt current = attempt();
    try {
      current
          .end()
          .get(
              current.at().plus(LONGEST_WAIT).minus(uptime.now()).toMillis(),
              TimeUnit.MILLISECONDS);
      return !failing;
    } catch (TimeoutException | ExecutionException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private synchronized Attempt attempt() {
    if (attempt == null
        || (attempt.end().isDone() && uptime.hasPassed(LEAST_PAUSE, attempt.at()))) {
      Duration now = uptime.now();
      attempt =
          new Attempt(
              scheduler
                  .supply(this::fetch)
                  .orTimeout(KeyLocation.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                  .thenAccept(keys -> succeeded(new Fetched(keys, SigningKeys.of(keys), now)))
                  .exceptionally(this::failed),
              now);
    }
    return attempt;
  }

  private KeySet fetch() {
    try {
      return KeySet.parse(location.fetch());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void succeeded(Fetched latest) {
    CurrentKeysConfig.publish(latest.keys());
    fetched = latest;
    if (failing) {
      LOG.info("The token issuer's keys can be fetched again.");
    }
    failing = false;
  }

  private @Nullable Void failed(Throwable cause) {
    if (!failing) {
      LOG.warning(
          "The token issuer's keys cannot be fetched from %s: %s. Callers get 503 while there are no keys from the last five minutes."
              .formatted(KeyLocation.SETTING, ExceptionUtils.getRootCauseMessage(cause)));
    }
    failing = true;
    return null;
  }
}
