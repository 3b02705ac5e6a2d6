package io.db2imcp.sql.parser;

import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Name;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a data type. A built-in one holds only keywords and numbers, so it can be dropped. */
final class DataTypes {
  private static final Set<String> BUILT_IN =
      Names.setOf(
          """
          SMALLINT INTEGER INT BIGINT DECIMAL DEC NUMERIC NUM FLOAT REAL DOUBLE DECFLOAT BOOLEAN
          CHARACTER CHAR VARCHAR CLOB GRAPHIC VARGRAPHIC DBCLOB NATIONAL NCHAR NVARCHAR NCLOB LONG
          BINARY VARBINARY BLOB DATE TIME TIMESTAMP DATALINK ROWID XML
          """);
  private static final Phrases MODIFIERS =
      new Phrases(
          "PRECISION; VARYING; LARGE OBJECT; CHARACTER; CHAR; VARCHAR; VARGRAPHIC",
          "FOR BIT DATA; FOR SBCS DATA; FOR MIXED DATA; NORMALIZED; NOT NORMALIZED",
          "CCSID UNICODE; CCSID EBCDIC; CCSID ASCII; WITHOUT TIME ZONE");
  private static final Set<String> SIZE_WORDS =
      Names.setOf(", K M G OCTETS CODEUNITS16 CODEUNITS32");

  private DataTypes() {}

  /** Passes a type, and returns its name if it is a user's; else null. */
  static @Nullable Name read(TokenReader in) {
    boolean qualified = in.word(1).equals(".") || in.word(1).equals("/");
    Name userType = !qualified && in.accept(BUILT_IN) ? null : in.objectName();
    while (true) {
      if (in.at("(")) {
        in.inParentheses(() -> size(in));
      } else if (in.at("CCSID") && in.is(1, Token.Kind.NUMBER)) {
        in.skip(2);
      } else if (!in.accept(MODIFIERS)) {
        return userType;
      }
    }
  }

  private static void size(TokenReader in) {
    while (in.is(0, Token.Kind.NUMBER) || in.at(SIZE_WORDS)) {
      in.skip(1);
    }
  }
}
