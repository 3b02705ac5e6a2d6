package io.db2imcp.sql.parser;

import io.db2imcp.sql.Token;

/** The special registers of Db2 for i, in all their spellings. */
final class SpecialRegisters {
  private static final Phrases TIMESTAMP = new Phrases("CURRENT TIMESTAMP; CURRENT_TIMESTAMP");
  private static final Phrases OTHERS =
      new Phrases(
          "CURRENT DATE; CURRENT_DATE; CURRENT TIME; CURRENT_TIME",
          "CURRENT TIMEZONE; CURRENT TIME ZONE; CURRENT_TIMEZONE",
          "USER; SESSION_USER; SYSTEM_USER; CURRENT USER; CURRENT_USER",
          "CURRENT SERVER; CURRENT_SERVER; CURRENT SCHEMA; CURRENT_SCHEMA; CURRENT SQLID",
          "CURRENT PATH; CURRENT_PATH; CURRENT FUNCTION PATH",
          "CURRENT DEGREE; CURRENT DEBUG MODE; CURRENT DECFLOAT ROUNDING MODE",
          "CURRENT IMPLICIT XMLPARSE OPTION; CURRENT TEMPORAL SYSTEM_TIME",
          "CURRENT CLIENT_ACCTNG; CURRENT CLIENT_APPLNAME; CURRENT CLIENT_PROGRAMID",
          "CURRENT CLIENT_USERID; CURRENT CLIENT_WRKSTNNAME",
          "CLIENT ACCTNG; CLIENT APPLNAME; CLIENT PROGRAMID; CLIENT USERID; CLIENT WRKSTNNAME");

  private SpecialRegisters() {}

  /** Passes the register that comes next, if one does. */
  static boolean accept(TokenReader in) {
    if (in.word(1).equals(".")) {
      return false;
    }
    if (!in.accept(TIMESTAMP)) {
      return in.accept(OTHERS);
    }
    if (in.at("(") && in.is(1, Token.Kind.NUMBER)) {
      in.inParentheses(in::expectConstant);
    }
    return true;
  }
}
