package io.db2imcp.mcp;

import io.db2imcp.json.Json;
import io.db2imcp.query.AnswerMemory;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A JSON-RPC message as the bytes to send. They are held in small pieces, so that each is freed as
 * it leaves, and all can be freed while the thread that sends them waits for its client.
 */
final class AnswerBytes extends OutputStream {
  private final Queue<byte[]> pieces = new ConcurrentLinkedQueue<>();
  private final int status;
  private long size;
  private volatile boolean dropped;

  /**
   * @param message a response, or a list of them for a batch
   */
  AnswerBytes(int status, Object message) {
    this.status = status;
    Json.MAPPER.writeValue(this, message);
  }

  int status() {
    return status;
  }

  long size() {
    return size;
  }

  @Override
  public void write(int single) {
    write(new byte[] {(byte) single}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    pieces.add(Arrays.copyOfRange(bytes, start, start + length));
    size += length;
  }

  /**
   * @throws IOException if the client has left, or the answer was dropped because it read too
   *     slowly
   */
  void sendTo(OutputStream client, AnswerMemory.Share memory) throws IOException {
    memory.beginSending(size, this::drop);
    for (long left = size; left > 0; memory.progressed()) {
      byte[] piece = pieces.poll();
      if (piece == null || dropped) {
        throw new IOException("The answer was dropped to make room for others");
      }
      client.write(piece);
      left -= piece.length;
    }
  }

  private void drop() {
    dropped = true;
    pieces.clear();
  }
}
