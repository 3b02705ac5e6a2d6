package io.db2imcp.demo.journal;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Ebcdic;
import io.db2imcp.demo.model.Values;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.value.Value;
import org.h2.value.ValueNull;

/**
 * A row as an IBM i stores it: the fields end to end, in EBCDIC, packed and zoned decimal.
 *
 * @param nulls a 1 for each field that is null, and a 0 for each other. Empty if none can be null
 */
record RecordImage(ByteBuffer bytes, String nulls) {
  private static final HexFormat HEX = HexFormat.of();

  /** By CCSID. Java searches all its providers each time that it is asked for one that it lacks. */
  private static final Map<Integer, Optional<Charset>> CHARSETS = new ConcurrentHashMap<>();

  static RecordImage of(List<Column> columns, List<Value> row) {
    ByteArrayOutputStream record = new ByteArrayOutputStream();
    StringBuilder nulls = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      DataType type = columns.get(i).type();
      boolean isNull = row.get(i) == ValueNull.INSTANCE;
      record.writeBytes(isNull ? new byte[length(type)] : field(type, row.get(i)));
      nulls.append(isNull ? '1' : '0');
    }
    return new RecordImage(
        ByteBuffer.wrap(record.toByteArray()),
        columns.stream().anyMatch(Column::nullable) ? nulls.toString() : "");
  }

  private static int length(DataType type) {
    return type.isDatetime() ? type.length() : type.storage();
  }

  private static byte[] field(DataType type, Value value) {
    ByteBuffer field = ByteBuffer.allocate(length(type));
    return switch (type.kind()) {
      case SMALLINT -> field.putShort(value.getShort()).array();
      case INTEGER -> field.putInt(value.getInt()).array();
      case BIGINT -> field.putLong(value.getLong()).array();
      case REAL -> field.putFloat(value.getFloat()).array();
      case DOUBLE -> field.putDouble(value.getDouble()).array();
      case DECIMAL -> packed(value.getBigDecimal().setScale(type.scale()), field.capacity());
      case NUMERIC -> zoned(value.getBigDecimal().setScale(type.scale()), field.capacity());
      case DECFLOAT -> DenselyPacked.encode(value.getBigDecimal(), type.length());
      case CHAR, GRAPHIC -> padded(value.getString(), type);
      case VARCHAR, VARGRAPHIC -> varying(text(value.getString(), type), type);
      case BINARY -> Arrays.copyOf(value.getBytes(), field.capacity());
      case VARBINARY -> varying(value.getBytes(), type);
      case DATE -> Ebcdic.encode(value.getString());
      case TIME -> Ebcdic.encode(value.getString().replace(':', '.'));
      case TIMESTAMP ->
          Ebcdic.encode(
              Values.display(type, value.getString()).replace(' ', '-').replace(':', '.'));
      case BOOLEAN -> Ebcdic.encode(value.getBoolean() ? "1" : "0");
      // A large object is kept outside the record, which only points to it.
      case CLOB, DBCLOB, BLOB, UNKNOWN -> field.array();
    };
  }

  private static String digits(BigDecimal number, int count) {
    String digits = number.unscaledValue().abs().toString();
    return "0".repeat(count - digits.length()) + digits;
  }

  private static byte[] packed(BigDecimal number, int length) {
    return HEX.parseHex(digits(number, 2 * length - 1) + (number.signum() < 0 ? "D" : "F"));
  }

  private static byte[] zoned(BigDecimal number, int length) {
    byte[] bytes = Ebcdic.encode(digits(number, length));
    if (number.signum() < 0) {
      bytes[length - 1] = (byte) (0xD0 | (bytes[length - 1] & 0x0F));
    }
    return bytes;
  }

  private static byte[] padded(String text, DataType type) {
    return Arrays.copyOf(text(Values.padded(text, type.length()), type), length(type));
  }

  /** The length comes first, and counts the characters of a graphic string. */
  private static byte[] varying(byte[] value, DataType type) {
    ByteBuffer field = ByteBuffer.allocate(length(type));
    int used = Math.min(value.length, field.capacity() - 2);
    return field.putShort((short) (type.isGraphic() ? used / 2 : used)).put(value, 0, used).array();
  }

  private static byte[] text(String text, DataType type) {
    if (type.isGraphic() || type.ccsid() == DataType.UTF8) {
      return text.getBytes(type.isGraphic() ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_8);
    }
    return CHARSETS
        .computeIfAbsent(
            type.ccsid(),
            ccsid ->
                Optional.of("cp" + ccsid)
                    .filter(name -> ccsid != DataType.JOB_CCSID && Charset.isSupported(name))
                    .map(Charset::forName))
        .map(text::getBytes)
        .orElseGet(() -> Ebcdic.encode(text));
  }
}
