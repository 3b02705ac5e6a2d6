package io.db2imcp.query;

import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.CheckedQuery;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;

/**
 * Keeps hidden values out of the three things that a statement gives: rows, warnings and errors.
 */
@Masked
@Interceptor
@Priority(Interceptor.Priority.APPLICATION)
public class MaskingInterceptor {
  private static final int QUERY = 0;
  private static final int SINK = 4;

  /** The SQLSTATE classes whose texts can quote a row: data, constraints, triggers and routines. */
  private static final String ABOUT_DATA = "(09|22|23|2F|38|39|[7-9I-Z]\\w)\\w{3}";

  @AroundInvoke
  Object mask(InvocationContext invocation) throws Exception {
    Object[] parameters = invocation.getParameters().clone();
    CheckedQuery query = (CheckedQuery) parameters[QUERY];
    boolean exposed =
        !query.masks().isEmpty()
            || (query.effects().writes() && query.masks().touchesProtectedTable());
    if (!exposed) {
      return invocation.proceed();
    }
    MaskingSink sink = new MaskingSink(query.masks(), (RowSink) parameters[SINK]);
    parameters[SINK] = sink;
    invocation.setParameters(parameters);
    try {
      StatementRunner.Delivery delivery = (StatementRunner.Delivery) invocation.proceed();
      return delivery.withLosses(
          delivery.losses().stream().filter(loss -> !sink.masks(loss.column())).toList());
    } catch (Failure failure) {
      throw withoutData(failure);
    }
  }

  private static Failure withoutData(Failure failure) {
    Db2Diagnosis db2 = failure.diagnosis();
    if (db2 == null || !db2.sqlstate().matches(ABOUT_DATA)) {
      return failure;
    }
    return Failure.fromDb2(
        ("[%s] The statement failed with SQLCODE %d. Db2's text is withheld, because it could quote"
                + " a masked value.")
            .formatted(db2.sqlstate(), db2.sqlcode()),
        db2.withoutTexts());
  }
}
