package io.db2imcp.tools.intercept;

import io.db2imcp.tools.Call;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;

/** Runs inside the audit interceptor, so that a refused call is recorded too. */
@Intercepted
@Interceptor
@Priority(Interceptor.Priority.APPLICATION + 10)
public class RateLimitInterceptor {
  private final RateLimiter limiter;

  @Inject
  RateLimitInterceptor(RateLimiter limiter) {
    this.limiter = limiter;
  }

  @AroundInvoke
  Object limit(InvocationContext invocation) throws Exception {
    limiter.spend(((Call) invocation.getParameters()[0]).request().caller());
    return invocation.proceed();
  }
}
