package io.db2imcp.hostserver;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.LockSupport;
import jdk.net.ExtendedSocketOptions;

/** One client's socket, cut into frames. {@link Request} describes a frame. */
final class Link {
  private final Socket socket;
  private final DataInputStream in;
  private final long delayNanos;
  private final boolean acknowledgesAtOnce;
  private final EventLog events;
  private long roundTrips;

  Link(Socket socket, Settings settings, EventLog events) throws IOException {
    this.events = events;
    this.socket = socket;
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    delayNanos = settings.delay().toNanos();
    acknowledgesAtOnce =
        !settings.delaysAcknowledgements()
            && socket.supportedOptions().contains(ExtendedSocketOptions.TCP_QUICKACK);
  }

  long roundTrips() {
    return roundTrips;
  }

  Request read(int maxLength) throws IOException {
    int length = in.readInt();
    if (length < Request.HEADER_LENGTH || length > maxLength) {
      throw new ProtocolException("frame length " + length);
    }
    ByteBuffer frame = ByteBuffer.allocate(length).putInt(length);
    in.readFully(frame.array(), Integer.BYTES, length - Integer.BYTES);
    return Request.parse(frame, maxLength);
  }

  /**
   * For a request that gets no reply. Without "tcp no delay=true", jt400's next request waits in
   * its socket for this acknowledgement, which Linux would hold back for 40 ms.
   */
  void acknowledge() throws IOException {
    if (acknowledgesAtOnce) {
      socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
    }
  }

  void reply(Request to, int attributes, int function, Bytes template, Bytes items)
      throws IOException {
    int length = Request.HEADER_LENGTH + template.size() + items.size();
    send(
        new Bytes()
            .u32(length)
            .u16(attributes)
            .u16(to.serverId())
            .u32(0)
            .u32(to.correlation())
            .u16(template.size())
            .u16(function)
            .add(template)
            .add(items));
  }

  void send(Bytes bytes) throws IOException {
    long due = System.nanoTime() + delayNanos;
    for (long left = delayNanos; left > 0; left = due - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
    roundTrips++;
    events.countReply();
    bytes.writeTo(socket.getOutputStream());
  }
}
