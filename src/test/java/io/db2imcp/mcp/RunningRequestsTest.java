package io.db2imcp.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.access.Caller;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.testing.App;
import io.db2imcp.testing.Patience;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Liberty cannot be made to deliver a call in the moment of the stop, so its side is recorded. */
class RunningRequestsTest {
  private final List<String> calls = new ArrayList<>();
  private final StringBuilder body = new StringBuilder();

  @Test
  void aCallThatArrivesAfterTheStopIsRefusedAndNotRun() {
    try (App app = App.start(Map.of())) {
      RunningRequests running = app.bean(RunningRequests.class);
      Exchange exchange = new Exchange(recorded(AsyncContext.class), null);

      running.stop(new Object());

      running.run(
          new Sender("anonymous", null, null, null),
          Map.of(7, new Cancellation()),
          exchange,
          () -> calls.add("work"));
    }
    assertThat(calls).contains("setStatus[503]").endsWith("complete").doesNotContain("work");
    assertThat(body).contains("\"id\":7", "The server is stopping");
  }

  @Test
  void aCancelReachesOnlyTheClientThatSentIt() {
    Sender sender = new Sender("ana", "editor", "agent/1", "tag-1");
    List<Sender> others =
        List.of(
            new Sender("ben", "editor", "agent/1", "tag-1"),
            new Sender("ana", "chat", "agent/1", "tag-1"),
            new Sender("ana", "editor", "agent/2", "tag-1"),
            new Sender("ana", "editor", "agent/1", "tag-2"));
    Cancellation seventh = new Cancellation();
    Cancellation eighth = new Cancellation();
    CompletableFuture<Void> end = new CompletableFuture<>();
    try (App app = App.start(Map.of())) {
      RunningRequests running = app.bean(RunningRequests.class);
      CompletableFuture<Void> begun = new CompletableFuture<>();
      running.receive(
          new Caller("ana", "ana"),
          () ->
              running.run(
                  sender,
                  Map.of(7, seventh, 8, eighth),
                  new Exchange(recorded(AsyncContext.class), null),
                  () -> {
                    begun.complete(null);
                    Patience.join(end);
                  }));
      Patience.join(begun);

      others.forEach(other -> running.cancel(other, 7));
      running.cancel(sender, 8);

      assertThat(List.of(seventh.isCancelled(), eighth.isCancelled())).containsExactly(false, true);
      end.complete(null);
    }
  }

  private <T> T recorded(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              calls.add(method.getName() + (arguments == null ? "" : Arrays.toString(arguments)));
              return switch (method.getName()) {
                case "getResponse" -> recorded(HttpServletResponse.class);
                case "getOutputStream" -> new Body();
                case "isCommitted" -> false;
                default -> null;
              };
            }));
  }

  private final class Body extends ServletOutputStream {
    @Override
    public void write(int ascii) {
      body.append((char) ascii);
    }

    @Override
    public boolean isReady() {
      return true;
    }

    @Override
    public void setWriteListener(WriteListener listener) {
      throw new UnsupportedOperationException();
    }
  }
}
