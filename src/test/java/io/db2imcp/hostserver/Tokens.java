package io.db2imcp.hostserver;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A host's profile tokens. They last until a test ends them. Thread-safe. */
final class Tokens {
  static final int LENGTH = 32;

  /**
   * @param type 1 for single use, 2 for multiple use, 3 for one that can make others too
   * @param binding its verification id and address, joined; empty before IBM i 7.6
   */
  record Token(String user, int type, String binding) {}

  private final Map<String, Token> valid = new ConcurrentHashMap<>();
  private final SecureRandom random = new SecureRandom();
  private final EventLog events;

  Tokens(EventLog events) {
    this.events = events;
  }

  static String binding(String verificationId, String address) {
    return verificationId.strip() + address.strip();
  }

  byte[] make(Token token) {
    byte[] value = new byte[LENGTH];
    random.nextBytes(value);
    valid.put(HexFormat.of().formatHex(value), token);
    events.add(new Event.TokenMade(token.user()));
    return value;
  }

  Optional<Token> use(byte[] value) {
    String key = HexFormat.of().formatHex(value);
    Optional<Token> token = Optional.ofNullable(valid.get(key));
    token.filter(found -> found.type() == 1).ifPresent(spent -> valid.remove(key));
    return token;
  }

  void expireAll() {
    valid.clear();
  }
}
