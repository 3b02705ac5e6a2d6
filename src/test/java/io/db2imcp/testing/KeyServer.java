package io.db2imcp.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.JsonWebKeySet;

/** The address at which an identity provider publishes its keys. */
public final class KeyServer implements AutoCloseable {
  private final HttpServer server;
  private final AtomicInteger fetches = new AtomicInteger();

  /** Null to take requests and never answer. */
  private volatile String answer;

  private KeyServer(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/keys", this::serve);
    // The server's thread takes after the one that starts it, and must not keep the JVM alive.
    CompletableFuture.runAsync(
            server::start,
            task -> {
              Thread thread = new Thread(task);
              thread.setDaemon(true);
              thread.start();
            })
        .join();
  }

  public static KeyServer start() {
    try {
      return new KeyServer(HttpServer.create());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static KeyServer start(SSLContext certificate) throws IOException {
    HttpsServer secure = HttpsServer.create();
    secure.setHttpsConfigurator(new HttpsConfigurator(certificate));
    return new KeyServer(secure);
  }

  public String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort()
        + "/keys";
  }

  public KeyServer publish(JsonWebKey... keys) {
    return answer(new JsonWebKeySet(keys).toJson());
  }

  public KeyServer answer(String text) {
    answer = text;
    return this;
  }

  public void hang() {
    answer = null;
  }

  public int fetches() {
    return fetches.get();
  }

  private void serve(HttpExchange exchange) throws IOException {
    String text = answer;
    fetches.incrementAndGet();
    if (text != null) {
      try (exchange) {
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
