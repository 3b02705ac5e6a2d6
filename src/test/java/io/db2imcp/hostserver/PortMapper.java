package io.db2imcp.hostserver;

import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The client sends a service's name in ASCII; the answer is "+" and its port, or "-". */
record PortMapper(Map<String, Integer> ports, Settings settings, EventLog events) {
  static final int PORT = 449;

  void serve(Socket socket) throws IOException {
    byte[] name = new byte[64];
    int length = Math.max(0, socket.getInputStream().read(name));
    Integer port = ports.get(new String(name, 0, length, StandardCharsets.US_ASCII));
    Bytes answer = port == null ? new Bytes().u8('-').u32(0) : new Bytes().u8('+').u32(port);
    new Link(socket, settings, events).send(answer);
  }
}
