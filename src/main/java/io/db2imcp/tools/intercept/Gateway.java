package io.db2imcp.tools.intercept;

import io.db2imcp.tools.Call;
import io.db2imcp.tools.Reply;
import io.db2imcp.tools.Tool;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.function.Function;

/**
 * Every call of a tool passes here. The interceptors are bound to the class, so to every method.
 */
@ApplicationScoped
@Intercepted
public class Gateway {
  /**
   * The reply is written here too, so that the audit record counts the rows that it really holds.
   */
  public <A extends Record, R extends Record> Reply callTool(
      Call call, Tool<A, R> tool, Function<Call, A> arguments, Function<R, Reply> reply) {
    return reply.apply(tool.call(arguments.apply(call), call));
  }

  /** Does the work of a resource or a prompt, which is audited and counted as a call is. */
  public <T> T read(Call call, Function<Call, T> work) {
    return work.apply(call);
  }
}
