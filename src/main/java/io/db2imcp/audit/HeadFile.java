package io.db2imcp.audit;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A hidden file beside a log. Its lock keeps other instances from writing to the log, and it holds
 * the last seal, so that the chain goes on even if the log was rotated away while the server was
 * down.
 */
final class HeadFile implements Closeable {
  /** Each seal is padded to this, so that it overwrites the last in one write. */
  private static final int SIZE = 256;

  /** Not a channel, which one interrupted thread would close for all. */
  private final RandomAccessFile file;

  private HeadFile(RandomAccessFile file) {
    this.file = file;
  }

  /** Empty if another instance has the log. */
  static Optional<HeadFile> claim(Path log) throws IOException {
    RandomAccessFile file = new RandomAccessFile(beside(log).toFile(), "rw");
    boolean locked = false;
    try {
      locked = file.getChannel().tryLock() != null;
      return locked ? Optional.of(new HeadFile(file)) : Optional.empty();
    } catch (OverlappingFileLockException heldInThisJvm) {
      return Optional.empty();
    } finally {
      if (!locked) {
        file.close();
      }
    }
  }

  static Path beside(Path log) {
    return log.resolveSibling("." + log.getFileName() + ".head");
  }

  /**
   * The last seal that a server wrote to this log, read without the lock. Empty if it left none.
   */
  static Optional<Seal> peek(Path log) throws IOException {
    Path head = beside(Files.isSymbolicLink(log) ? log.toRealPath() : log);
    if (!Files.exists(head)) {
      return Optional.empty();
    }
    try (HeadFile readOnly = new HeadFile(new RandomAccessFile(head.toFile(), "r"))) {
      return readOnly.read();
    }
  }

  Optional<Seal> read() throws IOException {
    file.seek(0);
    return Optional.ofNullable(file.readLine()).map(String::strip).flatMap(Seal::of);
  }

  void write(Seal head) throws IOException {
    String text = head.text();
    file.seek(0);
    file.write((text + " ".repeat(SIZE - text.length())).getBytes(StandardCharsets.US_ASCII));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
