package io.db2imcp.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.config.Product;
import io.db2imcp.json.Json;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a record's body: the fields that every record has, then its own. A {@link Seal} ends it.
 */
record RecordEncoder(@Nullable String build) {
  /** The format's version. Raise it only for a change that an older reader would misread. */
  static final int VERSION = 1;

  /** The event that opens a file whose chain began in another. */
  static final String CONTINUED = "continued";

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonPropertyOrder({"v", "time", "serverVersion", "build"})
  private record Line(
      int v,
      String time,
      String serverVersion,
      @Nullable String build,
      @JsonUnwrapped Record fields) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Event(String event, @Nullable String reason) {}

  /** JSON without its closing brace, with one character for each byte of its UTF-8. */
  String of(Record fields) {
    byte[] json =
        Json.MAPPER.writeValueAsBytes(
            new Line(VERSION, TIME.format(Instant.now()), Product.VERSION, build, fields));
    return new String(json, 0, json.length - 1, StandardCharsets.ISO_8859_1);
  }

  String event(String name, @Nullable String reason) {
    return of(new Event(name, reason));
  }
}
