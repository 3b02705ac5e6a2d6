package io.db2imcp.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Plain HTTP for tests. Headers come in pairs of name and value. */
public final class Http {
  public static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A server's first call also loads the driver and signs on, so it gets twice the usual time. */
  private static final Duration ANSWER_LIMIT = Patience.LIMIT.multipliedBy(2);

  private static final int PORTS = 2000;
  private static final int FIRST_PORT = 20_000 + PORTS * Integer.getInteger("test.fork", 0);
  private static final AtomicInteger NEXT_PORT =
      new AtomicInteger((int) (ProcessHandle.current().pid() * 101 % PORTS));

  private Http() {}

  public static HttpRequest.Builder request(String url, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .timeout(ANSWER_LIMIT)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream");
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    return request;
  }

  public static HttpResponse<String> send(HttpRequest.Builder request) {
    return send(CLIENT, request);
  }

  public static HttpResponse<String> send(HttpClient client, HttpRequest.Builder request) {
    return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  public static HttpResponse<String> get(String url, String... headers) {
    return send(request(url, headers));
  }

  public static HttpResponse<String> post(String url, String body, String... headers) {
    return send(request(url, headers).POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  /** A 2025 client of the endpoint at this URL. */
  public static McpClient mcp(String url, String... headers) {
    return mcp(CLIENT, url, headers);
  }

  public static McpClient mcp(HttpClient client, String url, String... headers) {
    return new McpClient(
        body -> {
          HttpResponse<String> response =
              send(client, request(url, headers).POST(HttpRequest.BodyPublishers.ofString(body)));
          assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
          return response.body();
        });
  }

  /**
   * Below the ports that outgoing connections get, one of which could take it before it is used.
   */
  public static int freePort() {
    while (true) {
      int port = FIRST_PORT + NEXT_PORT.getAndIncrement() % PORTS;
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (BindException taken) {
        continue;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
