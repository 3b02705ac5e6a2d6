package io.db2imcp.sql.parser;

import io.db2imcp.sql.Names;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.parser.Phrases.Phrase;
import java.util.Set;

/**
 * Names what is wrong with a statement that does more than read. The grammar has none of these
 * forms, so without this class they would still be refused, but only as syntax errors.
 */
final class ReadOnlyShape {
  private static final String ONLY_QUERIES = "only queries (SELECT, WITH or VALUES) are allowed";

  private static final Set<String> OTHER_STATEMENTS =
      Names.setOf(
          """
          ALLOCATE ALTER ASSOCIATE BEGIN CALL CL CLOSE COMMENT COMMIT CONNECT CREATE DEALLOCATE
          DECLARE DELETE DESCRIBE DISCONNECT DROP EXEC EXECUTE EXPLAIN FETCH FREE GET GRANT HOLD
          INSERT LABEL LOCK MERGE OPEN PREPARE REFRESH RELEASE RENAME REVOKE ROLLBACK SAVEPOINT SET
          SIGNAL TRANSFER TRUNCATE UPDATE
          """);

  private static final Phrases EFFECTS =
      new Phrases(
          "FINAL TABLE; NEW TABLE; OLD TABLE; INSERT INTO; MERGE INTO" + " -> changes data",
          "NEXT VALUE FOR; NEXTVAL FOR -> advances a sequence",
          "INTO -> sets a variable",
          "FOR UPDATE; KEEP LOCKS; KEEP EXCLUSIVE LOCKS -> locks rows",
          "REMOTE TABLE -> runs on another database");

  private static final Phrases LOCKING_ISOLATION = new Phrases("WITH RS; WITH RR; WITH ALL");

  private ReadOnlyShape() {}

  static void require(TokenReader in) {
    if (in.remaining() == 0) {
      throw refusal("the text holds no statement");
    }
    if (in.at(OTHER_STATEMENTS)) {
      throw refusal("this is " + in.word(0));
    }
    for (int ahead = 0; ahead < in.remaining(); ahead++) {
      if (in.word(ahead).equals(";")) {
        throw refusal("one at a time, but text follows a semicolon");
      }
      Phrase effect = in.find(ahead, EFFECTS);
      if (effect != null && !(ahead > 0 && in.word(ahead - 1).equals("."))) {
        throw refusal(String.join(" ", effect.words()) + " " + effect.replacement());
      }
    }
  }

  /** Called where a query should start. */
  static void refuseDataChange(TokenReader in) {
    if (in.at(ChangeRewriter.STARTS) && (in.isName(1) || in.word(1).equals("FROM"))) {
      throw refusal(in.word(0) + " changes data");
    }
  }

  /** Called where a closing clause may start. Elsewhere, WITH RS can begin a definition of RS. */
  static void refuseLockingIsolation(TokenReader in) {
    if (in.at(LOCKING_ISOLATION)) {
      throw refusal("WITH " + in.word(1) + " locks rows: leave it out, or use WITH UR or CS");
    }
  }

  private static NotReadOnlyException refusal(String reason) {
    return new NotReadOnlyException(ONLY_QUERIES + ", and " + reason);
  }
}
