package io.db2imcp.tools.request;

import io.db2imcp.access.Caller;
import io.db2imcp.audit.Client;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.query.AnswerSpace;
import io.db2imcp.scheduling.Uptime;
import io.db2imcp.systems.execution.Cancellation;
import org.jspecify.annotations.Nullable;

/**
 * What the transport knows of a request: who sent it, where to, and whether they still wait.
 *
 * @param baseUrl the application's address as this caller knows it, with no trailing slash
 * @param space with the budget that the client asked for
 */
public record Request(
    Caller caller,
    Vocabulary vocabulary,
    String baseUrl,
    @Nullable Client client,
    Cancellation cancellation,
    Progress progress,
    AnswerSpace space) {
  /** For work whose answer does not go to a client. */
  public Request(
      Caller caller,
      Vocabulary vocabulary,
      String baseUrl,
      @Nullable Client client,
      Cancellation cancellation,
      Progress progress) {
    this(caller, vocabulary, baseUrl, client, cancellation, progress, AnswerSpace.unlimited());
  }

  /** The same request, with its deadline counted from now. The operator's commands have none. */
  public Request timedBy(Uptime uptime) {
    return vocabulary == Vocabulary.COMMANDS
        ? this
        : new Request(
            caller, vocabulary, baseUrl, client, cancellation.timedBy(uptime), progress, space);
  }
}
