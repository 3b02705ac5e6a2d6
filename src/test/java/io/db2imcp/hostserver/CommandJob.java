package io.db2imcp.hostserver;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A job of the remote command server. It runs only the two programs that make profile tokens. */
record CommandJob(String user, Link link, Profiles profiles, Tokens tokens) {
  private static final int EXCHANGE_ATTRIBUTES = 0x1001;
  private static final int CALL_PROGRAM = 0x1003;
  private static final int END_JOB = 0x1004;
  private static final int REPLY = 0x7000;
  private static final int PARAMETER = 0x1103;
  private static final int MESSAGE = 0x1106;
  private static final int OUTPUT = 12;
  private static final int PROGRAM_FAILED = 0x0500;

  /** Up to this level, names and messages are in the job's CCSID. */
  private static final int DATASTREAM_LEVEL = 9;

  private static final int LONGEST_FRAME = 64 << 10;
  private static final Ccsid TEXT = Ccsid.US_EBCDIC;

  void serve() throws IOException {
    Request request = link.read(LONGEST_FRAME);
    while (request.function() != END_JOB) {
      switch (request.function()) {
        case EXCHANGE_ATTRIBUTES ->
            reply(
                request,
                new Bytes().u16(0).u32(TEXT.number()).zeros(8).u16(DATASTREAM_LEVEL),
                new Bytes());
        case CALL_PROGRAM -> call(request);
        default -> throw new ProtocolException("function %04X".formatted(request.function()));
      }
      request = link.read(LONGEST_FRAME);
    }
  }

  private void call(Request request) throws IOException {
    String program = text(Bytes.take(request.template(), 10));
    List<byte[]> parameters = parameters(request);
    switch (program) {
      case "QSYGENPT" -> makeToken(request, parameters);
      case "QSYGENFT" -> makeTokenFromToken(request, parameters);
      default -> fail(request, "CPF9811", "Program " + program + " not found.");
    }
  }

  private void makeToken(Request request, List<byte[]> parameters) throws IOException {
    String name = text(parameters.get(1));
    HostProfile target = profiles.find(name).orElse(null);
    if (!text(parameters.get(2)).equals("*NOPWD")) {
      fail(request, "CPF3C3C", "The stand-in takes only *NOPWD.");
    } else if (target == null) {
      fail(request, "CPF2204", "User profile " + name + " not found.");
    } else if (!target.usableBy().contains(user)) {
      fail(request, "CPF22E9", "*USE authority to user profile " + name + " required.");
    } else if (profiles.isDisabled(target)) {
      fail(request, "CPF22E3", "User profile " + name + " is disabled.");
    } else if (target.state() == HostProfile.State.PASSWORD_EXPIRED) {
      fail(request, "CPF22E4", "Password for user profile " + name + " has expired.");
    } else {
      int type = Integer.parseInt(text(parameters.get(4)));
      give(request, new Tokens.Token(name, type, binding(parameters, 12)));
    }
  }

  private void makeTokenFromToken(Request request, List<byte[]> parameters) throws IOException {
    String binding = binding(parameters, 5);
    Tokens.Token old =
        tokens
            .use(parameters.get(1))
            .filter(token -> token.type() == 3 && token.binding().equals(binding))
            .orElse(null);
    if (old == null) {
      fail(request, "CPF2274", "Profile token is not valid.");
    } else {
      int type = Integer.parseInt(text(parameters.get(3)));
      give(request, new Tokens.Token(old.user(), type, binding));
    }
  }

  private static String binding(List<byte[]> parameters, int at) {
    return parameters.size() > at
        ? Tokens.binding(text(parameters.get(at)), text(parameters.get(at + 1)))
        : "";
  }

  /** Each is its full length, its usage, then its bytes without the zeros at their end. */
  private static List<byte[]> parameters(Request request) {
    ByteBuffer items = request.frame().duplicate();
    items.position(Request.HEADER_LENGTH + request.template().remaining());
    List<byte[]> parameters = new ArrayList<>();
    while (items.hasRemaining()) {
      int sent = items.getInt() - 12;
      items.getShort();
      int length = Math.min(items.getInt(), LONGEST_FRAME);
      items.getShort();
      parameters.add(Arrays.copyOf(Bytes.take(items, sent), length));
    }
    return parameters;
  }

  private void give(Request request, Tokens.Token token) throws IOException {
    Bytes value = new Bytes().u32(Tokens.LENGTH).u16(OUTPUT).add(tokens.make(token));
    reply(request, new Bytes().u16(0).u16(0), new Bytes().item(PARAMETER, value));
  }

  private void fail(Request request, String id, String text) throws IOException {
    Bytes message = new Bytes().u32(TEXT.number()).u32(TEXT.number()).u16(40);
    for (String part : List.of("15", id, "QCPFMSG", "QSYS", text, "", "")) {
      message.u32(part.length()).add(TEXT.encode(part));
    }
    reply(request, new Bytes().u16(PROGRAM_FAILED).u16(1), new Bytes().item(MESSAGE, message));
  }

  private void reply(Request request, Bytes template, Bytes items) throws IOException {
    link.reply(request, 0, request.function() + REPLY, template, items);
  }

  private static String text(byte[] bytes) {
    return TEXT.decode(bytes).trim();
  }
}
