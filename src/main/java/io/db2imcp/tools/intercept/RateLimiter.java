package io.db2imcp.tools.intercept;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.db2imcp.access.Caller;
import io.db2imcp.config.RateLimitSettings;
import io.db2imcp.config.Settings;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Each caller's calls in the current window, on this instance. Thread-safe. */
@Singleton
public class RateLimiter {
  private final RateLimitSettings settings;
  private final LoadingCache<String, Bucket> buckets;

  @Inject
  RateLimiter(Settings all) {
    RateLimitSettings limit = all.rateLimit();
    settings = limit;
    buckets =
        Caffeine.newBuilder()
            .expireAfterAccess(limit.window())
            .executor(Runnable::run)
            .build(
                key ->
                    Bucket.builder()
                        .addLimit(
                            bandwidth ->
                                bandwidth
                                    .capacity(limit.maxCalls())
                                    .refillIntervally(limit.maxCalls(), limit.window()))
                        .build());
  }

  public void spend(Caller caller) {
    if (settings.enabled()) {
      ConsumptionProbe probe = buckets.get(caller.key()).tryConsumeAndReturnRemaining(1);
      if (!probe.isConsumed()) {
        throw new RateLimitFailure(
            settings, (long) Math.ceil(probe.getNanosToWaitForRefill() / 1e9));
      }
    }
  }
}
