package io.db2imcp.demo.journal;

import java.math.BigDecimal;
import java.util.List;

/** Writes a DECFLOAT in the densely packed form of IEEE 754, which the IBM i uses. */
final class DenselyPacked {
  /**
   * The ten bits for three digits, whose own bits are abcd, efgh and ijkm. The index is aei, which
   * says which of the digits are 8 or 9.
   */
  private static final List<String> TEN_BITS =
      List.of(
          "bcdfgh0jkm",
          "bcdfgh100m",
          "bcdjkh101m",
          "bcd10h111m",
          "jkdfgh110m",
          "fgd01h111m",
          "jkd00h111m",
          "00d11h111m");

  private DenselyPacked() {}

  /**
   * @param precision 16 or 34
   */
  static byte[] encode(BigDecimal value, int precision) {
    boolean small = precision == 16;
    String digits = value.unscaledValue().abs().toString();
    digits = "0".repeat(precision - digits.length()) + digits;
    String exponent = bits((small ? 398 : 6176) - value.scale(), small ? 10 : 14);
    int first = digits.charAt(0) - '0';

    StringBuilder all = new StringBuilder(value.signum() < 0 ? "1" : "0");
    all.append(first < 8 ? "" : "11").append(exponent, 0, 2).append(bits(first, first < 8 ? 3 : 1));
    all.append(exponent.substring(2));
    for (int i = 1; i < precision; i += 3) {
      // Read as hexadecimal, each digit takes four bits.
      String three = bits(Integer.parseInt(digits, i, i + 3, 16), 12);
      String large = "" + three.charAt(0) + three.charAt(4) + three.charAt(8);
      for (char bit : TEN_BITS.get(Integer.parseInt(large, 2)).toCharArray()) {
        all.append(Character.isDigit(bit) ? bit : three.charAt("abcdefghijkm".indexOf(bit)));
      }
    }
    byte[] bytes = new byte[all.length() / 8];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) Integer.parseInt(all, 8 * i, 8 * i + 8, 2);
    }
    return bytes;
  }

  /** The last bits of a number. */
  private static String bits(int number, int count) {
    String bits = "0".repeat(count) + Integer.toBinaryString(number);
    return bits.substring(bits.length() - count);
  }
}
