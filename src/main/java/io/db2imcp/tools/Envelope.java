package io.db2imcp.tools;

import io.db2imcp.failure.Failure;
import tools.jackson.databind.node.ObjectNode;

/** How a tool's results and failures are written. Each vocabulary has its own shapes. */
public interface Envelope<R> {
  /** Strict clients hold failures to this schema too. */
  ObjectNode schema(Class<?> result);

  Reply success(R result, Notices notices, Call call);

  Reply failure(Failure failure, Call call);
}
