package io.db2imcp.limit;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.time.Duration;
import java.util.OptionalLong;

/** How many requests each key may make in a window of time, on this instance. Thread-safe. */
public final class Allowances {
  private final LoadingCache<String, Bucket> buckets;

  public Allowances(int requests, Duration window, long maxKeys) {
    Bandwidth limit =
        Bandwidth.builder().capacity(requests).refillIntervally(requests, window).build();
    buckets =
        Caffeine.newBuilder()
            .expireAfterAccess(window)
            .maximumSize(maxKeys)
            .executor(Runnable::run)
            .build(key -> Bucket.builder().addLimit(limit).build());
  }

  /**
   * Counts one request.
   *
   * @return empty if it is allowed, or else the seconds until one will be, rounded up
   */
  public OptionalLong spend(String key) {
    ConsumptionProbe probe = buckets.get(key).tryConsumeAndReturnRemaining(1);
    return probe.isConsumed()
        ? OptionalLong.empty()
        : OptionalLong.of((long) Math.ceil(probe.getNanosToWaitForRefill() / 1e9));
  }
}
