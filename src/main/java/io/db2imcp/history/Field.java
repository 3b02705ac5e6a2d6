package io.db2imcp.history;

import com.ibm.as400.access.AS400Bin2;
import com.ibm.as400.access.AS400Bin4;
import com.ibm.as400.access.AS400Bin8;
import com.ibm.as400.access.AS400DataType;
import com.ibm.as400.access.AS400DecFloat;
import com.ibm.as400.access.AS400Float4;
import com.ibm.as400.access.AS400Float8;
import com.ibm.as400.access.AS400PackedDecimal;
import com.ibm.as400.access.AS400ZonedDecimal;
import com.ibm.as400.access.CharConverter;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.history.ColumnDetails;
import java.io.UnsupportedEncodingException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A column's place in a record image, and how jt400's converters read it. The values are those that
 * a query would give.
 *
 * @param length in bytes, with the two that hold a varying length
 * @param text converts the characters of a string, date or time
 */
record Field(
    Column column, int offset, int length, CharConverter text, Function<byte[], Object> reader) {
  static final HexFormat HEX = HexFormat.of().withUpperCase();
  static final int LENGTH_BYTES = 2;

  /** Digits and the separators of dates and times have the same bytes in every EBCDIC CCSID. */
  private static final int EBCDIC = 37;

  private static final int TIMESTAMP_SECONDS = 19;
  private static final Pattern PACKED = Pattern.compile("\\d*[A-F]");
  private static final Pattern ZONED = Pattern.compile("(?:F\\d)*[A-F]\\d");
  private static final Pattern NOT_FINITE = Pattern.compile("^-?(S?NaN|Infinity)");
  private static final Pattern USA_TIME = Pattern.compile("(\\d\\d):(\\d\\d) ([AP])M");

  /** A field before it has a place. */
  private record Form(int length, Function<byte[], Object> reader) {}

  /**
   * Empty for a type or a CCSID that cannot be read.
   *
   * @param jobCcsid in which a query reads a column that has none
   */
  static Optional<Field> of(
      Column column, ColumnDetails details, int offset, IntSupplier jobCcsid) {
    int ccsid =
        Storage.of(column) == Storage.TEXT
            ? Objects.requireNonNullElse(column.ccsid(), RowKey.BIT_DATA)
            : EBCDIC;
    if (ccsid == RowKey.BIT_DATA && isGraphic(column)) {
      return Optional.empty();
    }
    try {
      CharConverter text =
          new CharConverter(ccsid == RowKey.BIT_DATA ? jobCcsid.getAsInt() : ccsid);
      return Optional.ofNullable(form(column, details, text))
          .map(form -> new Field(column, offset, form.length(), text, form.reader()));
    } catch (UnsupportedEncodingException e) {
      return Optional.empty();
    }
  }

  private static @Nullable Form form(Column column, ColumnDetails details, CharConverter text) {
    int size = Objects.requireNonNullElse(column.length(), 0);
    int scale = Objects.requireNonNullElse(column.scale(), 0);
    int bytes = isGraphic(column) ? 2 * size : size;
    int fraction = details.fractionDigits();
    return switch (column.dataType()) {
      case "SMALLINT" -> binary(new AS400Bin2(), scale);
      case "INTEGER" -> binary(new AS400Bin4(), scale);
      case "BIGINT" -> binary(new AS400Bin8(), scale);
      case "DECIMAL" -> decimal(new AS400PackedDecimal(size, scale), PACKED);
      case "NUMERIC" -> decimal(new AS400ZonedDecimal(size, scale), ZONED);
      case "FLOAT" -> floating(size == Float.BYTES ? new AS400Float4() : new AS400Float8());
      case "DECFLOAT" -> decimalFloat(new AS400DecFloat(size == Long.BYTES ? 16 : 34));
      case "CHAR", "GRAPHIC" -> new Form(bytes, stored -> string(stored, column, text));
      case "VARCHAR", "VARG" ->
          new Form(LENGTH_BYTES + bytes, stored -> string(used(stored, column), column, text));
      case "BINARY" -> new Form(size, HEX::formatHex);
      case "VARBIN" -> new Form(LENGTH_BYTES + size, stored -> HEX.formatHex(used(stored, column)));
      case "DATE" -> new Form(10, stored -> date(text.byteArrayToString(stored)));
      case "TIME" -> new Form(8, stored -> time(text.byteArrayToString(stored)));
      case "TIMESTMP" ->
          new Form(
              TIMESTAMP_SECONDS + (fraction == 0 ? 0 : 1 + fraction),
              stored -> timestamp(text.byteArrayToString(stored)));
      case "BOOLEAN" ->
          new Form(1, stored -> valid(text.byteArrayToString(stored), "[01]").equals("1"));
      default -> null;
    };
  }

  /** A {@link Change.Invalid} if the bytes are not valid for the type. */
  Object read(byte[] image) {
    byte[] stored = Arrays.copyOfRange(image, offset, end());
    try {
      return reader.apply(stored);
    } catch (IllegalArgumentException e) {
      return new Change.Invalid(HEX.formatHex(stored));
    }
  }

  /** Whether an image holds this part of a key. */
  boolean holds(RowKey.Part part, byte[] image) {
    Object value = read(image);
    if (part.value() instanceof RowKey.Bytes wanted && !(value instanceof Change.Invalid)) {
      byte[] stored = Arrays.copyOfRange(image, offset, end());
      return HEX.formatHex(isVarying() ? used(stored, column) : stored).equals(wanted.hex());
    }
    return part.matches(value);
  }

  int end() {
    return offset + length;
  }

  boolean isVarying() {
    return column.dataType().startsWith("VAR");
  }

  static boolean isGraphic(Column column) {
    return column.dataType().matches("GRAPHIC|VARG");
  }

  /** jt400 reports NaN and the infinities by an exception whose message starts with their name. */
  private static Form decimalFloat(AS400DataType type) {
    return new Form(
        type.getByteLength(),
        stored -> {
          try {
            return type.toObject(stored);
          } catch (IllegalArgumentException e) {
            return NOT_FINITE
                .matcher(String.valueOf(e.getMessage()))
                .results()
                .findFirst()
                .orElseThrow(() -> e)
                .group();
          }
        });
  }

  /** DDS can give a binary field decimals. */
  private static Form binary(AS400DataType type, int scale) {
    return new Form(
        type.getByteLength(),
        stored -> {
          long whole = ((Number) type.toObject(stored)).longValue();
          return scale == 0 ? (Object) whole : BigDecimal.valueOf(whole, scale);
        });
  }

  /** jt400 would read some invalid bytes, such as the blanks in a zoned field, as digits. */
  private static Form decimal(AS400DataType type, Pattern hex) {
    return new Form(
        type.getByteLength(),
        stored -> {
          if (!hex.matcher(HEX.formatHex(stored)).matches()) {
            throw new NumberFormatException();
          }
          return type.toObject(stored);
        });
  }

  /** Through its text, so that a REAL 1.1 does not become 1.100000023841858. */
  private static Form floating(AS400DataType type) {
    return new Form(
        type.getByteLength(),
        stored -> {
          String number = type.toObject(stored).toString();
          return Double.isFinite(Double.parseDouble(number)) ? Double.valueOf(number) : number;
        });
  }

  /** The length comes first, and counts the characters of a graphic string. */
  private static byte[] used(byte[] stored, Column column) {
    int count =
        Short.toUnsignedInt(ByteBuffer.wrap(stored).getShort()) * (isGraphic(column) ? 2 : 1);
    if (count > stored.length - LENGTH_BYTES) {
      throw new IllegalArgumentException();
    }
    return Arrays.copyOfRange(stored, LENGTH_BYTES, LENGTH_BYTES + count);
  }

  private static String string(byte[] stored, Column column, CharConverter text) {
    String value = text.byteArrayToString(stored);
    if (column.isBitData() && value.chars().anyMatch(Character::isISOControl)) {
      return HEX.formatHex(stored);
    }
    return column.fixedWidth() > 0 ? StringUtils.stripEnd(value, " \u3000") : value;
  }

  /** A DDS field keeps the form of its DATFMT. The separators tell *USA and *EUR from *ISO. */
  private static String date(String stored) {
    return valid(
        stored
            .replaceFirst("^(..)/(..)/(....)$", "$3-$1-$2")
            .replaceFirst("^(..)\\.(..)\\.(....)$", "$3-$2-$1"),
        "\\d{4}-\\d\\d-\\d\\d");
  }

  private static String time(String stored) {
    Matcher usa = USA_TIME.matcher(stored);
    if (!usa.matches()) {
      return valid(stored.replaceAll("[., ]", ":"), "\\d\\d:\\d\\d:\\d\\d");
    }
    // In this form, 00:00 AM starts the day and 12:00 AM ends it.
    int hour = Integer.parseInt(usa.group(1)) % 12 + (usa.group(3).equals("P") ? 12 : 0);
    return stored.equals("12:00 AM")
        ? "24:00:00"
        : StringUtils.leftPad(Integer.toString(hour), 2, '0') + ":" + usa.group(2) + ":00";
  }

  private static String timestamp(String stored) {
    return valid(stored, "\\d{4}(-\\d\\d){3}(\\.\\d\\d){2}(\\.\\d+)?")
        .replaceFirst("^(.{10})-(..)\\.(..)\\.", "$1 $2:$3:");
  }

  private static String valid(String text, String form) {
    if (!text.matches(form)) {
      throw new IllegalArgumentException();
    }
    return text;
  }
}
