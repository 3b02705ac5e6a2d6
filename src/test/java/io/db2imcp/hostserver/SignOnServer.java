package io.db2imcp.hostserver;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** The sign-on service, and the handshake that starts a database job. Thread-safe. */
final class SignOnServer {
  // Functions. A reply's function is its request's, with the top bit set.
  private static final int EXCHANGE_SEEDS = 0x7001;
  private static final int START_SERVER = 0x7002;
  private static final int EXCHANGE_ATTRIBUTES = 0x7003;
  private static final int SIGN_ON_INFO = 0x7004;
  private static final int END_JOB = 0x7006;
  private static final int MAKE_TOKEN = 0x7007;
  private static final int REPLY = 0x8000;

  // Code points.
  private static final int VERSION = 0x1101;
  private static final int LEVEL = 0x1102;
  private static final int SEED = 0x1103;
  private static final int USER_ID = 0x1104;
  private static final int PASSWORD_PROOF = 0x1105;
  private static final int CURRENT_SIGN_ON = 0x1106;
  private static final int LAST_SIGN_ON = 0x1107;
  private static final int SERVER_CCSID = 0x1114;
  private static final int TOKEN = 0x1115;
  private static final int TOKEN_TYPE = 0x1116;
  private static final int TAKES_CODE = 0x112E;
  private static final int CODE = 0x112F;
  private static final int VERIFICATION_ID = 0x1130;
  private static final int CLIENT_ADDRESS = 0x1131;
  private static final int PASSWORD_LEVEL = 0x1119;
  private static final int JOB_NAME = 0x111F;

  private static final int V7R5 = 0x00070500;
  private static final int V7R6 = 0x00070600;
  private static final int SERVER_LEVEL = 15;
  private static final int SERVER_LEVEL_WITH_CODES = 18;
  private static final int SEEDS_REPLY_ATTRIBUTES = 0x0300 | Profiles.PASSWORD_LEVEL;
  private static final int START_REPLY_ATTRIBUTES = 0x0200;
  private static final int SEED_LENGTH = 8;
  private static final int LONGEST_FRAME = 64 << 10;

  private final Profiles profiles;
  private final Tokens tokens;
  private final boolean takesCodes;
  private final Ccsid ccsid;
  private final SecureRandom random = new SecureRandom();

  /** The user is empty for a token that is not valid. */
  private record Attempt(String user, Event.SignOnResult result) {}

  SignOnServer(Profiles profiles, Tokens tokens, Settings settings) {
    this.profiles = profiles;
    this.tokens = tokens;
    takesCodes = settings.takesOneTimeCodes();
    ccsid = settings.ccsid();
  }

  void serve(Link link, String jobName) throws IOException {
    Request hello = expect(link, EXCHANGE_ATTRIBUTES);
    Profiles.Seeds seeds = seeds(hello.has(SEED) ? hello.bytes(SEED) : new byte[0]);
    Bytes attributes =
        new Bytes()
            .item(VERSION, new Bytes().u32(takesCodes ? V7R6 : V7R5))
            .item(LEVEL, new Bytes().u16(takesCodes ? SERVER_LEVEL_WITH_CODES : SERVER_LEVEL))
            .item(TAKES_CODE, new Bytes().u8(takesCodes ? 1 : 0))
            .item(SEED, new Bytes().add(seeds.server()))
            .item(PASSWORD_LEVEL, new Bytes().u8(Profiles.PASSWORD_LEVEL))
            .add(jobNameItem(jobName));
    link.reply(hello, 0, EXCHANGE_ATTRIBUTES | REPLY, new Bytes().u32(0), attributes);

    Request request = link.read(LONGEST_FRAME);
    while (request.function() != END_JOB) {
      Attempt attempt =
          request.function() == SIGN_ON_INFO || request.function() == MAKE_TOKEN
              ? check(Event.Service.SIGN_ON, request, seeds)
              : new Attempt("", Event.SignOnResult.UNSUPPORTED_SCHEME);
      Bytes items = new Bytes();
      if (attempt.result() == Event.SignOnResult.ACCEPTED) {
        items =
            request.function() == MAKE_TOKEN
                ? token(attempt.user(), request)
                : signOnInfo(attempt.user());
      }
      link.reply(request, 0, request.function() | REPLY, returnCode(attempt.result()), items);
      request = link.read(LONGEST_FRAME);
    }
  }

  /** Returns the profile that signed on, or null when the client was refused. */
  @Nullable String startJob(Event.Service service, Link link, String jobName) throws IOException {
    Request hello = expect(link, EXCHANGE_SEEDS);
    Profiles.Seeds seeds = seeds(Bytes.take(hello.template(), SEED_LENGTH));
    Bytes template = new Bytes().u32(0).add(seeds.server());
    link.reply(hello, SEEDS_REPLY_ATTRIBUTES, EXCHANGE_SEEDS | REPLY, template, new Bytes());

    Request start = expect(link, START_SERVER);
    Attempt attempt = check(service, start, seeds);
    link.reply(
        start,
        START_REPLY_ATTRIBUTES,
        START_SERVER | REPLY,
        returnCode(attempt.result()),
        jobNameItem(jobName));
    return attempt.result() == Event.SignOnResult.ACCEPTED ? attempt.user() : null;
  }

  private Attempt check(Event.Service service, Request request, Profiles.Seeds seeds) {
    if (request.has(USER_ID) && request.has(PASSWORD_PROOF)) {
      String user = user(request);
      byte[] proof = request.bytes(PASSWORD_PROOF);
      return new Attempt(user, profiles.signOn(service, user, proof, text(request, CODE), seeds));
    }
    if (request.has(TOKEN)) {
      // jt400 sends a token's binding when it starts a job, and not to the sign-on server.
      String user =
          tokens
              .use(request.bytes(TOKEN))
              .filter(
                  token ->
                      service == Event.Service.SIGN_ON || token.binding().equals(binding(request)))
              .map(Tokens.Token::user)
              .orElse("");
      return new Attempt(user, profiles.signOnByToken(service, user));
    }
    return new Attempt("", profiles.record(service, "", Event.SignOnResult.UNSUPPORTED_SCHEME));
  }

  private Bytes token(String user, Request request) {
    int type = request.number(TOKEN_TYPE, 1) & 0x0F;
    byte[] token = tokens.make(new Tokens.Token(user, type, binding(request)));
    return new Bytes().item(TOKEN, new Bytes().add(token));
  }

  private static String binding(Request request) {
    return Tokens.binding(text(request, VERIFICATION_ID), text(request, CLIENT_ADDRESS));
  }

  /** An item laid out as CCSID 1208, then text. Empty if it is missing. */
  private static String text(Request request, int codePoint) {
    return request.has(codePoint)
        ? StandardCharsets.UTF_8.decode(request.item(codePoint).position(Integer.BYTES)).toString()
        : "";
  }

  private Bytes signOnInfo(String user) {
    LocalDateTime now = LocalDateTime.now();
    Bytes time =
        new Bytes()
            .u16(now.getYear())
            .u8(now.getMonthValue())
            .u8(now.getDayOfMonth())
            .u8(now.getHour())
            .u8(now.getMinute())
            .u8(now.getSecond())
            .u8(0);
    return new Bytes()
        .item(CURRENT_SIGN_ON, time)
        .item(LAST_SIGN_ON, time)
        .item(USER_ID, new Bytes().u32(Ccsid.US_EBCDIC.number()).add(Ccsid.US_EBCDIC.encode(user)))
        .item(SERVER_CCSID, new Bytes().u32(ccsid.number()));
  }

  private Bytes jobNameItem(String jobName) {
    return new Bytes().item(JOB_NAME, new Bytes().u32(0).add(ccsid.encode(jobName)));
  }

  private Profiles.Seeds seeds(byte[] client) {
    byte[] server = new byte[SEED_LENGTH];
    random.nextBytes(server);
    return new Profiles.Seeds(client, server);
  }

  private static Bytes returnCode(Event.SignOnResult result) {
    int code =
        switch (result) {
          case ACCEPTED -> 0;
          case UNSUPPORTED_SCHEME -> 0x1000B;
          case UNKNOWN_USER -> 0x20001;
          case DISABLED -> 0x20002;
          case PASSWORD_EXPIRED -> 0x3000D;
          case TOKEN_NOT_VALID -> 0x60001;
          case DENIED_BY_EXIT_PROGRAM -> 0x50004;
          case WRONG_PASSWORD -> 0x3000B;
          case WRONG_PASSWORD_LAST_CHANCE -> 0x3000C;
        };
    return new Bytes().u32(code);
  }

  private static Request expect(Link link, int function) throws IOException {
    Request request = link.read(LONGEST_FRAME);
    if (request.function() != function) {
      throw new ProtocolException("function %04X before sign-on".formatted(request.function()));
    }
    return request;
  }

  private static String user(Request request) {
    return Ccsid.US_EBCDIC.decode(request.bytes(USER_ID)).trim();
  }
}
