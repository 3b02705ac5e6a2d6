package io.db2imcp.demo.model;

import java.nio.charset.Charset;

/** CCSID 37. Java reads both X'15' and X'25' as a line feed, which would change stored bytes. */
public final class Ebcdic {
  private static final Charset CHARSET = Charset.forName("IBM037");
  private static final byte NEXT_LINE = 0x15;
  private static final byte LINE_FEED = 0x25;

  private Ebcdic() {}

  public static byte[] encode(String text) {
    byte[] bytes = text.getBytes(CHARSET);
    int[] characters = text.codePoints().toArray();
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = characters[i] == '\n' ? LINE_FEED : bytes[i];
    }
    return bytes;
  }

  public static String decode(byte[] bytes) {
    char[] text = new String(bytes, CHARSET).toCharArray();
    for (int i = 0; i < bytes.length; i++) {
      text[i] = bytes[i] == NEXT_LINE ? '\u0085' : text[i];
    }
    return new String(text);
  }
}
