package io.db2imcp.history;

import io.db2imcp.catalog.history.JournalRead.ByteTest;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Spells part of a key as the bytes of a record image, so that the host can pick one row's entries
 * from millions. A test passes every image with that value. It may pass others too, so the decoded
 * key is compared afterwards.
 */
final class KeyBytes {
  private static final int MOST_BYTES = 64;
  private static final Set<Integer> UNICODE = Set.of(1200, 1208, 13_488);
  private static final char LAST_LATIN = 0xFF;

  private KeyBytes() {}

  /** Empty if the value has too many spellings. */
  static Optional<ByteTest> test(Field field, RowKey.Part part) {
    int length = Math.min(field.length(), MOST_BYTES);
    List<String> patterns =
        starts(field, part.value())
            .map(start -> StringUtils.left(start, 2 * length) + "%")
            .toList();
    return patterns.isEmpty()
        ? Optional.empty()
        : Optional.of(new ByteTest(field.offset(), length, patterns));
  }

  /** The ways in which the field can start, in hexadecimal, with _ for any digit. */
  private static Stream<String> starts(Field field, Object value) {
    if (value instanceof BigDecimal number) {
      return Stream.of(number(field, number));
    }
    if (value instanceof RowKey.Bytes bytes) {
      return Stream.of((field.isVarying() ? "____" : "") + bytes.hex());
    }
    String text = value.toString();
    return switch (field.column().dataType()) {
      case "TIME" -> Stream.empty();
      case "DATE" ->
          Stream.of("$1-$2-$3", "$2/$3/$1", "$3.$2.$1")
              .map(form -> hex(field, text.replaceFirst("(.+)-(..)-(..)", form)));
      case "TIMESTMP" -> Stream.of(hex(field, text.replace(' ', '-').replace(':', '.')));
      default -> string(field, text);
    };
  }

  /** A sign has several spellings, so it is not tested. */
  private static String number(Field field, BigDecimal number) {
    String digits = number.unscaledValue().abs().toString();
    return switch (field.column().dataType()) {
      case "DECIMAL" -> StringUtils.leftPad(digits, 2 * field.length() - 1, '0');
      case "NUMERIC" -> StringUtils.leftPad(digits, field.length(), '0').replaceAll(".", "_$0");
      default ->
          StringUtils.right(
              Field.HEX.toHexDigits(number.unscaledValue().longValue()), 2 * field.length());
    };
  }

  private static Stream<String> string(Field field, String text) {
    // Shift codes, and the order of right-to-left text, give such a value several spellings.
    if (!UNICODE.contains(field.text().getCcsid()) && text.chars().anyMatch(c -> c > LAST_LATIN)) {
      return Stream.empty();
    }
    String bytes = hex(field, text);
    String padded = Field.isGraphic(field.column()) ? bytes : hex(field, text + " ");
    if (!field.isVarying()) {
      return Stream.of(padded);
    }
    int count = bytes.length() / (Field.isGraphic(field.column()) ? 4 : 2);
    return Stream.of(Field.HEX.toHexDigits((short) count) + bytes, "____" + padded);
  }

  private static String hex(Field field, String text) {
    return Field.HEX.formatHex(field.text().stringToByteArray(text));
  }
}
