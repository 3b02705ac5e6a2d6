package io.db2imcp.mcp;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.scheduling.Scheduler;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.AsyncContext;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Tells 2026-07-28 clients that a reload may have changed their lists. One timed task serves them
 * all. A notification says nothing of what changed, so it is the same for every caller.
 */
@Singleton
class Listeners {
  static final int MOST_FOR_A_CALLER = 100;
  private static final int MOST = 2000;
  private static final Duration LIFE = Duration.ofHours(24);
  private static final long UPDATE_MILLIS = 250;
  private static final long PROBE_MILLIS = 5000;
  private static final Logger LOG = Logger.getLogger(Listeners.class.getName());

  private final Definitions.Current definitions;
  private final Scheduler scheduler;

  private final Set<Listener> open = ConcurrentHashMap.newKeySet();

  private final StopSignal signal = new StopSignal(this::endAll);

  private volatile boolean stopping;

  @Inject
  Listeners(Definitions.Current definitions, Scheduler scheduler) {
    this.definitions = definitions;
    this.scheduler = scheduler;
    every(UPDATE_MILLIS, listener -> listener.update(definitions.get()));
    every(
        PROBE_MILLIS,
        listener -> {
          if (listener.isOlderThan(LIFE) || !listener.clientIsThere()) {
            end(listener);
          }
        });
    signal.watch();
  }

  private void every(long millis, Consumer<Listener> step) {
    scheduler.every(Duration.ofMillis(millis), () -> forEach(step));
  }

  private void forEach(Consumer<Listener> step) {
    for (Listener listener : open) {
      try {
        step.accept(listener);
      } catch (
          RuntimeException
              e) { // One closed stream must not keep the other listeners from their turn.
        open.remove(listener);
        LOG.log(Level.FINE, "The container has closed a listener's stream", e);
      }
    }
  }

  /**
   * Acknowledges the request and returns, leaving its response open.
   *
   * @throws BadRequest if it is malformed, or one too many
   */
  synchronized void add(JSONRPCRequest message, Caller caller, AsyncContext context) {
    List<String> honoured = Listener.honoured(message);
    if (open.stream().filter(listener -> listener.belongsTo(caller)).count() >= MOST_FOR_A_CALLER) {
      throw BadRequest.notNow(
          429, message.id(), "A caller may have " + MOST_FOR_A_CALLER + " subscriptions at once.");
    }
    if (stopping || open.size() >= MOST) {
      throw BadRequest.notNow(
          503, message.id(), "The server takes no more subscriptions. Try again later.");
    }
    Listener listener =
        new Listener(
            caller, message.id(), honoured, Exchange.streaming(context), definitions.get());
    listener.acknowledge();
    open.add(listener);
  }

  private void end(Listener listener) {
    if (open.remove(listener)) {
      listener.end();
    }
  }

  private synchronized void endAll() {
    stopping = true;
    forEach(this::end);
  }

  @PreDestroy
  void stop() {

    signal.forget();
    endAll();
  }
}
