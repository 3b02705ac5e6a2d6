package io.db2imcp.tools.intercept;

import io.db2imcp.access.Caller;
import io.db2imcp.config.RateLimitSettings;
import io.db2imcp.config.Settings;
import io.db2imcp.limit.Allowances;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Each caller's calls in the current window, on this instance. Thread-safe. */
@Singleton
public class RateLimiter {
  private final RateLimitSettings settings;
  private final Allowances allowances;

  @Inject
  RateLimiter(Settings all) {
    settings = all.rateLimit();
    allowances = new Allowances(settings.maxCalls(), settings.window(), Long.MAX_VALUE);
  }

  public void spend(Caller caller) {
    spend("call " + caller.key());
  }

  /** Counted apart, since a client asks at each keystroke, and typing must not use up the calls. */
  public void spendOnCompletion(Caller caller) {
    spend("completion " + caller.key());
  }

  private void spend(String key) {
    if (settings.enabled()) {
      allowances
          .spend(key)
          .ifPresent(
              seconds -> {
                throw new RateLimitFailure(settings, seconds);
              });
    }
  }
}
