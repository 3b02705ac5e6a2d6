package io.db2imcp.tools.intercept;

import io.db2imcp.config.RateLimitSettings;
import io.db2imcp.failure.Failure;

/** A call past the caller's rate limit. */
public final class RateLimitFailure extends Failure {
  private static final long serialVersionUID = 1L;

  /** The text form of the reply, from which a program can tell how long to wait. */
  record Details(String error, long waitTimeSeconds, int limit, long windowMs) {}

  private final transient Details details;

  RateLimitFailure(RateLimitSettings settings, long waitSeconds) {
    super(
        Kind.RATE_LIMITED,
        "Rate limit exceeded: %d calls in %d ms. Try again in %d seconds."
            .formatted(settings.maxCalls(), settings.window().toMillis(), waitSeconds));
    details =
        new Details(getMessage(), waitSeconds, settings.maxCalls(), settings.window().toMillis());
  }

  public Details details() {
    return details;
  }
}
