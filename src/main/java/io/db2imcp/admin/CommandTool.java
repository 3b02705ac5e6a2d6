package io.db2imcp.admin;

import io.db2imcp.config.Vocabulary;
import io.db2imcp.session.Session;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.request.ToolScope;
import java.util.List;
import java.util.Objects;

/** A tool that only the launcher can call. */
public interface CommandTool<A extends Record, R extends Record> extends Db2iTool<A, R> {
  @Override
  default Vocabulary vocabulary() {
    return Vocabulary.COMMANDS;
  }

  static ToolScope of(Call call) {
    return Objects.requireNonNull(call.tool());
  }

  /** A session on each system, the default first. A command is not bound by the policy. */
  static List<Session> everySystem(Call call) {
    return call.granted().systems(of(call)).stream()
        .map(system -> call.granted().open(of(call), system))
        .toList();
  }
}
