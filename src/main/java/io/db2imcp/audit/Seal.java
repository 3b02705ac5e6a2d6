package io.db2imcp.audit;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The fields that end a record and tie it to the one before. The hash covers every byte of the line
 * up to {@code ,"hash"}, so checking a record needs no JSON parser and no canonical form.
 *
 * @param chain one instance's records under one key
 * @param keyId null if the chain has no key
 * @param seq from 1
 */
record Seal(String chain, @Nullable String keyId, long seq, String prev, String hash) {
  private static final String START = ",\"chain\":\"";
  private static final String NO_HASH = "0".repeat(64);
  private static final int UNHASHED_END = ",\"hash\":\"\"}".length() + NO_HASH.length();
  private static final Pattern FIELDS =
      Pattern.compile(
          START
              + "(\\w{16})\"(?:,\"keyId\":\"(\\w{8})\")?,\"seq\":(\\d{1,18})"
              + ",\"prev\":\"(\\w{64})\",\"hash\":\"(\\w{64})\"}");

  /** What stands before the first record of a new chain. */
  static Seal origin(Hasher hasher) {
    String chain = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
    return new Seal(chain, hasher.keyId(), 0, NO_HASH, NO_HASH);
  }

  /** Empty unless the line ends as a record does. */
  static Optional<Seal> of(String line) {
    Matcher fields =
        FIELDS.matcher(line).region(Math.max(line.lastIndexOf(START), 0), line.length());
    if (!fields.matches()) {
      return Optional.empty();
    }
    long seq = Long.parseLong(fields.group(3));
    return Optional.of(
        new Seal(fields.group(1), fields.group(2), seq, fields.group(4), fields.group(5)));
  }

  /**
   * The seal of the record after this one.
   *
   * @param body a JSON object without its closing brace
   */
  Seal next(String body, Hasher hasher) {
    return new Seal(chain, keyId, seq + 1, hash, hasher.hash(body + hashedFields(seq + 1, hash)));
  }

  /** What follows the body, to the end of the line. */
  String text() {
    return hashedFields(seq, prev) + ",\"hash\":\"" + hash + "\"}";
  }

  boolean fits(String line, Hasher hasher) {
    return hash.equals(hasher.hash(line.substring(0, line.length() - UNHASHED_END)));
  }

  private String hashedFields(long number, String before) {
    String key = keyId == null ? "" : ",\"keyId\":\"" + keyId + '"';
    return START + chain + '"' + key + ",\"seq\":" + number + ",\"prev\":\"" + before + '"';
  }
}
