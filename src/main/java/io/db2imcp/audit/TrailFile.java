package io.db2imcp.audit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Logger;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.jspecify.annotations.Nullable;

/** A log file that one instance owns, and whose chain survives rotation, restarts and crashes. */
final class TrailFile implements Trail {
  private static final Logger LOG = Logger.getLogger(TrailFile.class.getName());
  private static final int MAX_INSTANCES = 1000;
  private static final DateTimeFormatter ROTATED_AT =
      DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

  private final Path path;
  private final HeadFile headFile;
  private final Hasher hasher;
  private final RecordEncoder encoder;
  private long maxBytes;
  private Seal head;

  /** Null after a failure, so that the next record first looks at what that left in the file. */
  private @Nullable FileOutputStream out;

  /** What the file system calls the file that is open, which the path may no longer name. */
  private @Nullable Object openKey;

  private TrailFile(
      Path path, HeadFile headFile, long maxBytes, Hasher hasher, RecordEncoder encoder)
      throws IOException {
    this.path = path;
    this.headFile = headFile;
    this.maxBytes = maxBytes;
    this.hasher = hasher;
    this.encoder = encoder;
    head = headFile.read().filter(this::hasOurKey).orElseGet(() -> Seal.origin(hasher));
    reopen();
  }

  /** If another instance writes audit.jsonl, this one takes audit-2.jsonl, and so on. */
  static TrailFile claim(Path wanted, long maxBytes, Hasher hasher, RecordEncoder encoder)
      throws IOException {
    for (int instance = 1; instance <= MAX_INSTANCES; instance++) {
      String name = wanted.getFileName().toString();
      Path path =
          instance == 1
              ? wanted
              : wanted.resolveSibling(name.replaceFirst("(\\.[^.]*)?$", "-" + instance + "$1"));
      Optional<HeadFile> headFile = HeadFile.claim(path);
      if (headFile.isPresent()) {
        if (instance > 1) {
          LOG.warning("Another instance writes " + wanted + ", so this one's audit log is " + path);
        }
        try {
          return new TrailFile(path, headFile.get(), maxBytes, hasher, encoder);
        } catch (IOException e) {
          headFile.get().close();
          throw e;
        }
      }
    }
    throw new IOException("other instances hold " + wanted + " and all its numbered siblings");
  }

  @Override
  public void append(String body) throws IOException {
    try {
      write(body, ready());
    } catch (IOException e) {
      closeLog();
      throw e;
    }
  }

  private void write(String body, FileOutputStream to) throws IOException {
    head = Trail.write(body, head, hasher, to);
    headFile.write(head);
  }

  /** The stream for the next record, after our own rotation or somebody else's. */
  private FileOutputStream ready() throws IOException {
    BasicFileAttributes now;
    try {
      now = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      return reopen();
    }
    if (out == null || !Objects.equals(now.fileKey(), openKey) || now.size() == 0) {
      return reopen();
    }
    if (maxBytes == 0 || now.size() < maxBytes) {
      return out;
    }
    closeLog();
    try {
      Files.move(
          path,
          path.resolveSibling(
              path.getFileName() + "." + ROTATED_AT.format(Instant.now()) + "-" + head.seq()));
    } catch (IOException e) {
      LOG.warning("The audit log cannot be rotated, and will grow until the next start: " + e);
      maxBytes = 0;
    }
    return reopen();
  }

  private FileOutputStream reopen() throws IOException {
    closeLog();
    FileOutputStream opened = new FileOutputStream(path.toFile(), true);
    out = opened;
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    openKey = attributes.fileKey();
    boolean holdsRecords = attributes.size() > 0 && resume(opened);
    if (!holdsRecords && head.seq() > 0) {
      write(encoder.event(RecordEncoder.CONTINUED, null), opened);
    }
    return opened;
  }

  /**
   * Ends a line that a crash left open, and finds the last seal. Returns whether there is any
   * record.
   */
  private boolean resume(FileOutputStream log) throws IOException {
    Optional<Seal> last = Optional.empty();
    int linesAfterIt = 0;
    try (ReversedLinesFileReader lines =
        ReversedLinesFileReader.builder()
            .setPath(path)
            .setCharset(StandardCharsets.ISO_8859_1)
            .get()) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        last = Seal.of(line);
        if (last.isPresent()) {
          break;
        }
        linesAfterIt++;
      }
    }
    boolean open = !endsWithNewline();
    boolean torn = open && linesAfterIt > 0;
    if (open) {
      log.write((torn ? TrailReader.TORN + "\n" : "\n").getBytes(StandardCharsets.US_ASCII));
    }
    // A log that lacks records which the head file counts has been cut. Going on from the head file
    // leaves the gap for anyone to see; but a record that a crash cut short is no gap.
    last.filter(this::hasOurKey)
        .filter(
            seal ->
                !seal.chain().equals(head.chain())
                    ? head.seq() == 0
                    : seal.seq() + (torn ? 1 : 0) >= head.seq())
        .ifPresent(seal -> head = seal);
    return last.isPresent();
  }

  private boolean endsWithNewline() throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      file.seek(Math.max(file.length() - 1, 0));
      return file.read() == '\n';
    }
  }

  /** Another key begins another chain, so that a keyed record never vouches for a forgeable one. */
  private boolean hasOurKey(Seal seal) {
    return Objects.equals(seal.keyId(), hasher.keyId());
  }

  private void closeLog() throws IOException {
    FileOutputStream closing = out;
    out = null;
    if (closing != null) {
      closing.close();
    }
  }

  @Override
  public void close() throws IOException {
    try (headFile) {
      closeLog();
    }
  }
}
