package io.db2imcp.hostserver;

import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The listening sockets of one loopback address, and a thread for each client. */
final class Listeners {
  interface Service {
    void serve(Socket socket) throws IOException, SQLException;
  }

  private static final Pattern LOOPBACK =
      Pattern.compile("127(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}");
  private static final int BACKLOG = 256;
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);

  private final InetAddress address;
  private final EventLog events;
  private final Map<ServerSocket, Thread> acceptors = new ConcurrentHashMap<>();
  private final Map<Socket, Thread> clients = new ConcurrentHashMap<>();
  private final List<Closeable> deaf = new ArrayList<>();

  Listeners(InetAddress address, EventLog events) {
    this.address = address;
    this.events = events;
  }

  /** Takes a literal only, so that no name is ever looked up. */
  static InetAddress loopback(String literal) {
    if (!LOOPBACK.matcher(literal).matches()) {
      throw new IllegalArgumentException("Not an address in 127.0.0.0/8: " + literal);
    }
    try {
      return InetAddress.getByName(literal);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static ServerSocket bind(InetAddress address, int port) throws IOException {
    ServerSocket listener = new ServerSocket();
    try {
      listener.setReuseAddress(true); // The last host's connections may linger in TIME_WAIT.
      listener.bind(new InetSocketAddress(address, port), BACKLOG);
      return listener;
    } catch (IOException e) {
      listener.close();
      throw new BindException(address.getHostAddress() + ":" + port + ": " + e.getMessage());
    }
  }

  /** Returns the port that was bound. */
  int listen(int port, Service service) throws IOException {
    ServerSocket listener = bind(address, port);
    Thread acceptor = daemon("host-listener", () -> accept(listener, service));
    acceptors.put(listener, acceptor);
    acceptor.start();
    return listener.getLocalPort();
  }

  /** Leaves connections to the port unanswered. Linux drops them once its backlog is full. */
  void ignore(int port) throws IOException {
    ServerSocket listener = new ServerSocket(port, 1, address);
    deaf.add(listener);
    for (int queued = 0; queued < 2; queued++) {
      deaf.add(new Socket(address, port));
    }
  }

  /** Closes every socket and waits for the threads; {@code stopWork} frees those that are busy. */
  void close(Runnable stopWork) throws IOException {
    for (Closeable socket : deaf) {
      socket.close();
    }
    // A port stays bound until its thread has left accept(), and only then can no client be added.
    closeAndJoin(acceptors, stopWork);
    closeAndJoin(clients, stopWork);
  }

  private static void closeAndJoin(Map<? extends Closeable, Thread> sockets, Runnable stopWork)
      throws IOException {
    for (Closeable socket : sockets.keySet()) {
      socket.close();
    }
    long deadline = System.nanoTime() + CLOSE_WAIT.toNanos();
    try {
      for (Thread thread : sockets.values()) {
        for (thread.join(20); thread.isAlive(); thread.join(20)) {
          if (System.nanoTime() - deadline > 0) {
            throw new IOException("A job is still in the backend after " + CLOSE_WAIT);
          }
          stopWork.run();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void accept(ServerSocket listener, Service service) {
    try {
      while (true) {
        Socket socket = listener.accept();
        Thread client = daemon("host-client", () -> attend(socket, service));
        clients.put(socket, client);
        client.start();
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        throw new IllegalStateException("Stopped listening on " + listener, e);
      }
    }
  }

  private void attend(Socket socket, Service service) {
    try (socket) {
      try {
        socket.setTcpNoDelay(true);
        service.serve(socket);
      } catch (ProtocolException | SQLException | RuntimeException e) {
        events.add(new Event.Dropped(e.toString()));
      }
    } catch (IOException e) {
      // The client went away, or the host is closing.
    } finally {
      clients.remove(socket);
    }
  }

  private static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
