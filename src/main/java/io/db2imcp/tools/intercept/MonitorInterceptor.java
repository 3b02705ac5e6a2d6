package io.db2imcp.tools.intercept;

import io.db2imcp.monitoring.Monitor;
import io.db2imcp.monitoring.Outcome;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.request.ToolScope;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;

/** Runs round the audit interceptor, so that it sees each call as its caller does. */
@Intercepted
@Interceptor
@Priority(Interceptor.Priority.APPLICATION - 10)
public class MonitorInterceptor {
  private final Monitor monitor;

  @Inject
  MonitorInterceptor(Monitor monitor) {
    this.monitor = monitor;
  }

  @AroundInvoke
  Object observe(InvocationContext invocation) throws Exception {
    Call call = (Call) invocation.getParameters()[0];
    Outcome outcome = Outcome.SUCCESS;
    try {
      return invocation.proceed();
    } catch (Exception e) {
      outcome = Outcome.of(e);
      throw e;
    } finally {
      ToolScope tool = call.tool();
      // A name that no granted tool has is the caller's own text.
      String name = tool == null ? "unknown" : call.name();
      boolean fromYaml = tool != null && tool.isFromYaml();
      monitor.callEnded(
          fromYaml ? "yaml" : name, name, call.facts().system(), outcome, call.elapsed());
    }
  }
}
