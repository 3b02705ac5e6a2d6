package io.db2imcp.audit;

import io.db2imcp.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads a log, plain or gzipped, a line at a time. Blank lines, a BOM and CRs do not count. */
final class TrailReader implements Closeable {
  /** What a server puts after a line that a crash left unfinished. */
  static final String TORN = " <torn>";

  private static final int MAX_LINE = 32 << 20;
  private static final Pattern VERSION = Pattern.compile("\\{\"v\":(\\d{1,9}),");

  /**
   * @param bytes one character for each byte, so that no decoding can hide a change
   * @param seal null if the line is not a whole record
   * @param torn whether a crash or a full disk cut it short
   */
  record Line(Path file, long number, String bytes, @Nullable Seal seal, boolean torn) {
    String place() {
      return file + ":" + number;
    }

    /** A missing node if the line is not JSON. */
    JsonNode json() {
      return Json.treeOrMissing(bytes.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** Whether a later release wrote it, in a format that this one would misread. */
    boolean isNewer() {
      Matcher version = VERSION.matcher(bytes);
      return version.lookingAt() && Integer.parseInt(version.group(1)) > RecordEncoder.VERSION;
    }
  }

  private final Path file;
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private long number;

  TrailReader(Path file) throws IOException {
    this.file = file;
    InputStream raw = new FileInputStream(file.toFile());
    try {
      in =
          BOMInputStream.builder()
              .setInputStream(file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw)
              .get();
    } catch (IOException e) {
      raw.close();
      throw unreadable(e);
    }
  }

  /** Null at the end. */
  @Nullable Line next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream(1024);
    while (true) {
      line.reset();
      number++;
      boolean ended = readLine(line);
      String text = line.toString(StandardCharsets.ISO_8859_1);
      text = text.endsWith("\r") ? text.substring(0, text.length() - 1) : text;
      if (!text.isBlank()) {
        Seal seal = Seal.of(text).orElse(null);
        return new Line(file, number, text, seal, seal == null && (!ended || text.endsWith(TORN)));
      }
      if (!ended) {
        return null;
      }
    }
  }

  /** Returns whether a newline ended it, which BufferedReader would not tell. */
  private boolean readLine(ByteArrayOutputStream line) throws IOException {
    while (position < limit || fill()) {
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      line.write(buffer, start, position - start);
      if (line.size() > MAX_LINE) {
        throw new IOException(
            file + ":" + number + " is over 32 MiB long, so this is not an audit log");
      }
      if (position < limit) {
        position++;
        return true;
      }
    }
    return false;
  }

  private boolean fill() throws IOException {
    try {
      position = 0;
      limit = in.read(buffer);
      return limit > 0;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private IOException unreadable(IOException cause) {
    return new IOException(file + " (" + cause.getMessage() + ")", cause);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
