package io.db2imcp.testing;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/**
 * Where an assumption fails in a {@code @BeforeAll} method, Surefire reports a class with no tests
 * and none skipped. This skips each of the class's tests instead, so that the reports count them.
 * {@code junit-platform.properties} switches it on for every class.
 */
public final class CountSkippedClasses
    implements LifecycleMethodExecutionExceptionHandler, ExecutionCondition {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(CountSkippedClasses.class);
  private static final String REASON = "reason";

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    if (!(thrown instanceof TestAbortedException)) {
      throw thrown;
    }
    context.getStore(NAMESPACE).put(REASON, String.valueOf(thrown.getMessage()));
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    String reason = context.getStore(NAMESPACE).get(REASON, String.class);
    return reason == null
        ? ConditionEvaluationResult.enabled("No assumption has failed.")
        : ConditionEvaluationResult.disabled(reason);
  }
}
