package io.db2imcp.systems.connection;

import io.db2imcp.config.ConnectionDetails;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/**
 * Finds the ports of a host that jt400 needs and cannot use. The driver's own error names none. It
 * sends no user or password.
 */
public final class HostPorts {
  private static final int MAPPER = 449;
  private static final int WAIT_MILLIS = 3000;

  /** A host server, and its name at the port mapper. */
  private enum Service {
    /**
     * IBM i 7.6 has it, for TLS only. jt400 goes on without it if its port is unmapped or refuses.
     */
    HOST_CONNECTION("host connection server", "as-hostcnn"),
    SIGN_ON("sign-on server", "as-signon"),
    DATABASE("database server", "as-database"),
    COMMAND("remote command server", "as-rmtcmd");

    private final String label;
    private final String mapperName;

    Service(String label, String mapperName) {
      this.label = label;
      this.mapperName = mapperName;
    }
  }

  private final ConnectionDetails system;

  public HostPorts(ConnectionDetails system) {
    this.system = system;
  }

  /** A sentence for each fault, in the order in which jt400 would meet them. */
  public List<String> faults() {
    if (system.port() != null) {
      return faultOf(Service.DATABASE, system.port()).stream().toList();
    }
    return faultsOf(List.of(Service.HOST_CONNECTION, Service.SIGN_ON, Service.DATABASE));
  }

  /** The same for the making of a profile token. That always asks the port mapper. */
  public List<String> tokenFaults() {
    return faultsOf(List.of(Service.SIGN_ON, Service.COMMAND));
  }

  private List<String> faultsOf(List<Service> services) {
    List<String> faults = new ArrayList<>();
    try {
      for (Service service : services) {
        if (service == Service.HOST_CONNECTION && !system.tls()) {
          continue;
        }
        OptionalInt port = portOf(service);
        if (port.isPresent()) {
          faultOf(service, port.getAsInt()).ifPresent(faults::add);
        } else if (service != Service.HOST_CONNECTION) {
          faults.add(
              "The port mapper knows no %s%s."
                  .formatted(service.label, system.tls() ? " for TLS" : ""));
        }
      }
    } catch (UnknownHostException e) {
      faults.add("The host name has no address.");
    } catch (IOException e) {
      faults.add(describe("port mapper", MAPPER, e));
    }
    return faults;
  }

  /** The mapper answers a service's name with "+" and its port, or with "-". */
  private OptionalInt portOf(Service service) throws IOException {
    try (Socket socket = connect(MAPPER)) {
      String name = service.mapperName + (system.tls() ? "-s" : "");
      socket.getOutputStream().write(name.getBytes(StandardCharsets.US_ASCII));
      DataInputStream answer = new DataInputStream(socket.getInputStream());
      return answer.readByte() == '+' ? OptionalInt.of(answer.readInt()) : OptionalInt.empty();
    }
  }

  private Optional<String> faultOf(Service service, int port) {
    try (Socket socket = connect(port)) {
      if (system.tls()) {
        // The default factory is the one that jt400 uses, so it trusts the same certificates.
        SSLSocketFactory tls = (SSLSocketFactory) SSLSocketFactory.getDefault();
        try (SSLSocket secure = (SSLSocket) tls.createSocket(socket, system.host(), port, true)) {
          secure.startHandshake();
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      return service == Service.HOST_CONNECTION && e instanceof ConnectException
          ? Optional.empty()
          : Optional.of(describe(service.label, port, e));
    }
  }

  private Socket connect(int port) throws IOException {
    Socket socket = new Socket();
    socket.setSoTimeout(WAIT_MILLIS);
    socket.connect(new InetSocketAddress(system.host(), port), WAIT_MILLIS); // A failure closes it.
    return socket;
  }

  private static String describe(String label, int port, IOException e) {
    String fault;
    if (e instanceof SSLException) {
      fault =
          "has no certificate that is accepted: assign one in Digital Certificate Manager, and trust its CA";
    } else if (e instanceof ConnectException) {
      fault = "refuses connections: start it with STRHOSTSVR";
    } else {
      fault = "does not answer: open it in the firewall";
    }
    return "Port %d (%s) %s.".formatted(port, label, fault);
  }
}
