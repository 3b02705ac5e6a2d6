package io.db2imcp.signin;

import io.db2imcp.config.SignInSettings.Limit;
import io.db2imcp.signin.SignInRefusal.Kind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Limits the wrong passwords from one address, on this instance. Right ones do not count. An
 * attempt that could be one too many waits for those in progress, so that a burst cannot pass the
 * limit. Thread-safe.
 */
final class AddressAttempts {
  private static final int MAX_WAITING = 250;

  /** An attempt at a locked profile asks the host for its count, and may be a guess. */
  private static final Set<Kind> COUNTED =
      Set.of(Kind.WRONG_CREDENTIALS, Kind.DENIED, Kind.PROFILE_LOCKED);

  private static final class Tally {
    final Deque<Instant> wrong = new ArrayDeque<>();
    int running;
    int waiting;
  }

  private final Map<String, Tally> tallies = new HashMap<>();
  private final Limit limit;
  private final Clock clock;

  AddressAttempts(Limit limit, Clock clock) {
    this.limit = limit;
    this.clock = clock;
  }

  <T> T attempt(String address, Supplier<T> work) {
    Tally tally = begin(address);
    boolean wrong = false;
    try {
      return work.get();
    } catch (SignInRefusal refusal) {
      wrong = COUNTED.contains(refusal.kind());
      throw refusal;
    } finally {
      finish(tally, wrong);
    }
  }

  private synchronized Tally begin(String address) {
    Tally tally = tallies.computeIfAbsent(address, any -> new Tally());
    if (tally.waiting == MAX_WAITING) {
      throw SignInRefusal.busy();
    }
    tally.waiting++;
    try {
      while (recent(tally) + tally.running >= limit.count()) {
        if (tally.wrong.size() >= limit.count()) {
          throw SignInRefusal.limited(
              Kind.ADDRESS_LIMITED,
              "There were too many wrong sign-ins from your address. Try again later.",
              Duration.between(clock.instant(), tally.wrong.element().plus(limit.window())));
        }
        wait();
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw SignInRefusal.busy();
    } finally {
      tally.waiting--;
    }
    tally.running++;
    return tally;
  }

  private synchronized void finish(Tally tally, boolean wrong) {
    tally.running--;
    if (wrong) {
      tally.wrong.add(clock.instant());
    }
    notifyAll();
  }

  synchronized void forgetIdle() {
    tallies.values().removeIf(tally -> recent(tally) + tally.running + tally.waiting == 0);
  }

  private int recent(Tally tally) {
    Instant start = clock.instant().minus(limit.window());
    tally.wrong.removeIf(time -> !time.isAfter(start));
    return tally.wrong.size();
  }
}
