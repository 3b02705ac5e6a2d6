package io.db2imcp.hostserver;

import com.ibm.as400.access.AS400JDBCDataSource;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLSocketFactory;

/** A running stand-in IBM i. Thread-safe. */
public final class HostServer implements AutoCloseable {
  private static final int TLS_SIGN_ON = 9476;
  private static final int TLS_DATABASE = 9471;
  private static final int COMMAND = 8475;
  private static final int TLS_COMMAND = 9475;

  private final Settings settings;
  private final Profiles profiles;
  private final Tokens tokens;
  private final EventLog events;
  private final SignOnServer signOn;
  private final Jobs jobs = new Jobs();
  private final Listeners listeners;
  private final Rewrites rewrites;
  private final int signOnPort;
  private final int databasePort;

  /** Stays open so that an in-memory database outlives its clients. */
  private final Connection keepAlive;

  /** Describes a host whose jobs each open a connection to {@code backendUrl}. */
  public static HostServerBuilder builder(String backendUrl) {
    return new HostServerBuilder(backendUrl);
  }

  /** Whether port 449 is free on this address, and this process has the right to bind it. */
  public static boolean canBindPortMapper(String address) {
    try {
      Listeners.bind(Listeners.loopback(address), PortMapper.PORT).close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  HostServer(Settings settings) throws IOException, SQLException {
    this.settings = settings;
    events = new EventLog(settings.recordsEvents());
    profiles = new Profiles(settings, events);
    tokens = new Tokens(events);
    signOn = new SignOnServer(profiles, tokens, settings);
    listeners = new Listeners(settings.address(), events);
    keepAlive = DriverManager.getConnection(settings.backendUrl());
    try {
      rewrites = new Rewrites(settings.rewrites(), keepAlive);
      databasePort = listeners.listen(settings.ports().database(), this::serveDatabase);
      signOnPort = listeners.listen(settings.ports().signOn(), this::serveSignOn);
      if (settings.ports().mapped()) {
        Map<String, Integer> ports =
            new HashMap<>(Map.of("as-signon", signOnPort, "as-database", databasePort));
        ports.put("as-rmtcmd", COMMAND);
        if (settings.commandServer()) {
          listeners.listen(COMMAND, this::serveCommand);
        }
        if (settings.tls() != null) {
          ports.putAll(listenForTls(settings.tls()));
        }
        listeners.listen(PortMapper.PORT, new PortMapper(ports, settings, events)::serve);
      }
    } catch (IOException | SQLException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Returns the ports by their names at the port mapper. */
  private Map<String, Integer> listenForTls(Settings.Tls tls) throws IOException {
    SSLSocketFactory secure = tls.certificate().getSocketFactory();
    Map<String, Integer> ports = new HashMap<>();
    ports.put(
        "as-signon-s",
        listeners.listen(
            TLS_SIGN_ON, plain -> serveSignOn(secure.createSocket(plain, null, true))));
    ports.put(
        "as-database-s",
        listeners.listen(
            TLS_DATABASE, plain -> serveDatabase(secure.createSocket(plain, null, true))));
    ports.put("as-rmtcmd-s", TLS_COMMAND);
    if (settings.commandServer()) {
      listeners.listen(TLS_COMMAND, plain -> serveCommand(secure.createSocket(plain, null, true)));
    }
    if (tls.hostConnection() != HostConnectionPort.UNMAPPED) {
      ports.put("as-hostcnn-s", HostConnectionPort.NUMBER);
    }
    if (tls.hostConnection() == HostConnectionPort.DROPPED) {
      listeners.ignore(HostConnectionPort.NUMBER);
    }
    return ports;
  }

  /** Whether an exit program denies each new database job, after its password was accepted. */
  public void denyByExitProgram(boolean denies) {
    profiles.denyByExitProgram(denies);
  }

  /** Adds or replaces a profile while the host runs, and forgets its wrong attempts. */
  public void change(HostProfile profile) {
    profiles.change(profile);
  }

  public void expireTokens() {
    tokens.expireAll();
  }

  public String address() {
    return settings.address().getHostAddress();
  }

  public int signOnPort() {
    return signOnPort;
  }

  public int databasePort() {
    return databasePort;
  }

  /** jt400's own data source for this host. */
  public AS400JDBCDataSource dataSource(String user, String password) {
    AS400JDBCDataSource jt400 = new AS400JDBCDataSource(address(), user, password.toCharArray());
    jt400.setPortNumber(databasePort);
    jt400.setPrompt(false);
    jt400.setTcpNoDelay(true);
    return jt400;
  }

  public EventLog events() {
    return events;
  }

  /** The database connections that are signed on now. */
  public int openJobs() {
    return jobs.open();
  }

  /** The jobs that are executing or fetching now. */
  public int busyJobs() {
    return jobs.busy();
  }

  /** Drops every client and stops its statement. The ports are free when this returns. */
  @Override
  public void close() throws IOException, SQLException {
    try (keepAlive;
        jobs) {
      listeners.close(jobs::cancelAll);
    }
  }

  private void serveSignOn(Socket socket) throws IOException {
    signOn.serve(new Link(socket, settings, events), jobs.nextNumber() + "/QUSER/QZSOSIGN");
  }

  private void serveCommand(Socket socket) throws IOException {
    Link link = new Link(socket, settings, events);
    String user =
        signOn.startJob(Event.Service.COMMAND, link, jobs.nextNumber() + "/QUSER/QZRCSRVS");
    if (user != null) {
      new CommandJob(user, link, profiles, tokens).serve();
    }
  }

  private void serveDatabase(Socket socket) throws IOException, SQLException {
    Link link = new Link(socket, settings, events);
    String number = jobs.nextNumber();
    String user = signOn.startJob(Event.Service.DATABASE, link, number + "/QUSER/QZDASOINIT");
    if (user != null) {
      try (Jobs.Entry job = jobs.start(number, user)) {
        Rewrites own = rewrites.showing(() -> profiles.failuresSeenBy(user));
        new DatabaseJob(job, profiles.find(user).orElseThrow(), link, settings, own, events)
            .serve();
      }
    }
  }
}
