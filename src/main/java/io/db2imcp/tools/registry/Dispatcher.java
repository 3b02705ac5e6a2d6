package io.db2imcp.tools.registry;

import io.db2imcp.failure.Failure;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Reply;
import io.db2imcp.tools.budget.ResultBudget;
import io.db2imcp.tools.intercept.Gateway;
import io.db2imcp.tools.request.GrantedTools;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lists and calls the tools that one request is granted. */
public final class Dispatcher {
  private static final int MAX_REFUSED_NAME = 200;

  private final GrantedTools granted;
  private final Map<String, RegisteredTool<?, ?>> enabled;
  private final Gateway gateway;

  Dispatcher(GrantedTools granted, EnabledTools enabled, Gateway gateway) {
    this.granted = granted;
    this.enabled = enabled.tools(granted.request().vocabulary());
    this.gateway = gateway;
  }

  public GrantedTools granted() {
    return granted;
  }

  public List<RegisteredTool<?, ?>> tools() {
    return granted.all().stream()
        .<RegisteredTool<?, ?>>map(tool -> Objects.requireNonNull(enabled.get(tool.name())))
        .toList();
  }

  /** Empty if the caller has no such tool. */
  public Optional<Reply> call(String name, Supplier<Map<String, @Nullable Object>> arguments) {
    return granted
        .find(name)
        .map(found -> call(Objects.requireNonNull(enabled.get(name)), arguments.get()));
  }

  private <A extends Record, R extends Record> Reply call(
      RegisteredTool<A, R> tool, Map<String, @Nullable Object> arguments) {
    Call call = new Call(tool.name(), tool, arguments, granted);
    ResultBudget budget = ResultBudget.of(granted, DefaultBudget.of(tool));
    call.keepWithin(budget.characters());
    try {
      return gateway.callTool(
          call, tool.tool(), tool::bind, result -> budget.reply(result, tool.envelope(), call));
    } catch (Failure failure) {
      call.undo();
      return budget.failure(tool.envelope().failure(failure, call));
    }
  }

  /**
   * Audits and counts a request by a name that does not exist, or that is hidden from this caller.
   *
   * @return the error given, which is the answer whatever the rate limit and the audit log say
   */
  public <E extends Exception> E refuse(String name, E error) {
    try {
      gateway.read(
          new Call(StringUtils.abbreviate(name, MAX_REFUSED_NAME), granted),
          call -> {
            throw Failure.notFound("Nothing of this name is offered to this caller.");
          });
    } catch (Failure recorded) {
      error.addSuppressed(recorded);
    }
    return error;
  }
}
