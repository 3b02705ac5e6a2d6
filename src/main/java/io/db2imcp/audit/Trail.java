package io.db2imcp.audit;

import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Where sealed records go. Not thread-safe. */
interface Trail extends Closeable {
  /**
   * Hands the record to the operating system as one whole line.
   *
   * @param body as {@link RecordEncoder} makes it
   */
  void append(String body) throws IOException;

  /** Standard error, a pipe or a device. It cannot be read back, so each start begins a chain. */
  final class Stream implements Trail {
    private final FileOutputStream out;
    private final Hasher hasher;
    private Seal head;

    Stream(FileOutputStream out, Hasher hasher) {
      this.out = out;
      this.hasher = hasher;
      head = Seal.origin(hasher);
    }

    @Override
    public void append(String body) throws IOException {
      head = write(body, head, hasher, out);
    }

    @Override
    public void close() throws IOException {
      if (out.getFD() != FileDescriptor.err) {
        out.close();
      }
    }
  }

  /** Writes the record that follows {@code head}, and returns its seal. */
  static Seal write(String body, Seal head, Hasher hasher, OutputStream out) throws IOException {
    Seal seal = head.next(body, hasher);
    out.write((body + seal.text() + "\n").getBytes(StandardCharsets.ISO_8859_1));
    return seal;
  }
}
