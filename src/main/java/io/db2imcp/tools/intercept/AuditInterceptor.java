package io.db2imcp.tools.intercept;

import io.db2imcp.audit.AuditLog;
import io.db2imcp.audit.AuditedCall;
import io.db2imcp.failure.Failure;
import io.db2imcp.tools.Call;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Whatever happens inside is recorded before the caller learns it. */
@Intercepted
@Interceptor
@Priority(Interceptor.Priority.APPLICATION)
public class AuditInterceptor {
  private static final Logger LOG = Logger.getLogger(AuditInterceptor.class.getName());

  private final AuditLog log;

  @Inject
  AuditInterceptor(AuditLog log) {
    this.log = log;
  }

  @AroundInvoke
  Object audit(InvocationContext invocation) {
    Call call = (Call) invocation.getParameters()[0];

    Object result;
    try {
      result = invocation.proceed();
    } catch (Exception e) {
      Failure failure = e instanceof Failure expected ? expected : unexpected(call, e);
      record(call, failure);
      throw failure;
    }
    record(call, null);
    return result;
  }

  /** The text of an exception that we did not foresee is not fit for callers. */
  private static Failure unexpected(Call call, Exception e) {
    LOG.log(Level.SEVERE, "A call of " + call.name() + " failed unexpectedly", e);
    return new Failure(Failure.Kind.EXCEPTION, "Internal error. The server's log has the details.");
  }

  private void record(Call call, @Nullable Failure failure) {
    Map<String, @Nullable Object> arguments = new HashMap<>(call.arguments());
    Optional.ofNullable(call.tool())
        .ifPresent(tool -> tool.boundArguments().forEach(arguments::remove));
    log.record(
        new AuditedCall(
            call.name(),
            call.request().caller(),
            call.request().client(),
            call.intent(),
            arguments,
            call.facts(),
            call.elapsed(),
            failure));
  }
}
