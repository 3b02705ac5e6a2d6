package io.db2imcp.demo.dialect;

import io.db2imcp.demo.dialect.Token.Kind;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names in a statement, told apart by their place alone, as PARSE_STATEMENT gives them. */
public final class ParsedNames {
  /** What an operand can follow. */
  private static final Set<String> LEADS =
      words(
          "SELECT WHERE AND OR NOT ON BY HAVING CASE WHEN THEN ELSE DISTINCT ALL SET CONCAT LIKE"
              + " BETWEEN IN FROM TO ESCAPE VALUES VALUE PRIOR");

  /** What can stand where an operand would, and is no name. */
  private static final Set<String> KEYWORDS =
      words(
          "NULL TRUE FALSE DEFAULT CASE CAST EXISTS ALL ANY SOME CURRENT USER SESSION_USER"
              + " SYSTEM_USER PARTITION ROWS RANGE UNBOUNDED ROLLUP CUBE GROUPING BOTH LEADING"
              + " TRAILING KEY PRIOR NEXT PREVIOUS OVERFLOW DELETE UPDATE INSERT CURRENT_DATE"
              + " CURRENT_TIME CURRENT_TIMESTAMP CURRENT_TIMEZONE CURRENT_USER CURRENT_SCHEMA"
              + " CURRENT_SERVER CURRENT_PATH");

  /** One name. For a column, {@code schema} and {@code name} are its table's, if it says which. */
  public record Found(
      String type,
      @Nullable String schema,
      @Nullable String name,
      @Nullable String column,
      String usage) {}

  /** A statement's type, and its names in order. */
  public record Parsed(String type, List<Found> names) {}

  private final Tokens in;
  private final boolean systemNaming;
  private final List<Found> found = new ArrayList<>();
  private final Set<String> commonTables = new HashSet<>();
  private final Map<String, Found> correlations = new HashMap<>();

  private ParsedNames(String sql, boolean systemNaming) {
    this.in = new Tokens(sql);
    this.systemNaming = systemNaming;
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  /** There are no names when the syntax is wrong. */
  public static Parsed of(String sql, boolean systemNaming, Dictionary dictionary) {
    try {
      // The forms that only embedded SQL has: host variables, INTO and a cursor.
      String plain =
          sql.replaceAll(" INTO : H( , : H)*", "")
              .replace(": H", "?")
              .replaceFirst("^DECLARE \\S+ CURSOR FOR ", "");
      checkSyntax(plain, dictionary);
      return new ParsedNames(plain, systemNaming).statement();
    } catch (Failure syntaxError) {
      return new Parsed("", List.of());
    }
  }

  private static void checkSyntax(String sql, Dictionary dictionary) {
    try {
      Translator.plan(sql, dictionary, Translator.DEFAULT_SCHEMA);
    } catch (Failure failure) {
      if (failure.isSyntaxError()) {
        throw failure;
      }
    }
  }

  private Parsed statement() {
    String type = in.at("SELECT", "WITH", "VALUES", "(") ? "QUERY" : in.peek(0).name();
    if (in.take("CALL")) {
      object("PROC", "TARGET PROCEDURE");
    } else if (in.at("CREATE", "DROP", "ALTER")) {
      in.next();
      in.take("OR REPLACE", "UNIQUE");
      String kind = in.name();
      type += " " + kind;
      in.take("IF EXISTS");
      object(kind.equals("PROCEDURE") ? "PROC" : kind, "DDL TARGET OBJECT");
      return new Parsed(type, found);
    }
    level(false);
    in.expectEnd();
    return new Parsed(type, found.stream().map(this::uncorrelated).toList());
  }

  private Found uncorrelated(Found name) {
    if (name.column() == null || name.schema() != null || !correlations.containsKey(name.name())) {
      return name;
    }
    Found table = correlations.getOrDefault(name.name(), name);
    return new Found("COLUMN", table.schema(), table.name(), name.column(), name.usage());
  }

  /** Reads up to the parenthesis that closes this level. */
  private void level(boolean startsWithTable) {
    boolean query = startsWithTable;
    boolean inFrom = startsWithTable;
    boolean operand = true;
    if (startsWithTable) {
      table("QUERY");
      operand = false;
    }
    while (!in.atEnd() && !in.at(")")) {
      query |= in.at("SELECT");
      inFrom &= !in.at("SELECT", "WHERE", "GROUP BY", "ORDER BY", "HAVING", "VALUES", "LIMIT");
      if (in.at(";", "BEGIN")) {
        throw in.unexpected("<END-OF-STATEMENT>");
      } else if (in.take("DISTINCT FROM", "FOR SYSTEM_TIME FROM")) {
        operand = true;
      } else if (operand
          && !in.at("UPDATE SET")
          && in.take("INSERT INTO", "UPDATE", "DELETE FROM", "MERGE INTO")) {
        table("TARGET TABLE");
        operand = false;
      } else if ((query && in.take("FROM"))
          || (inFrom && in.take(",", "JOIN"))
          || (!query && in.take("USING"))) {
        inFrom = query;
        table("QUERY");
        operand = false;
      } else if (operand && takesCommonTable()) {
        operand = false;
      } else if (in.at("(")) {
        enclosed(false);
        operand = false;
      } else if (in.take("NEXT VALUE FOR", "PREVIOUS VALUE FOR")) {
        object("SEQUENCE", "QUERY");
        operand = false;
      } else if (operand && atOperandName()) {
        operandName();
        operand = false;
      } else {
        Token token = in.next();
        operand =
            token.kind() == Kind.SYMBOL
                ? !(token.is("*") && operand)
                : token.kind() == Kind.WORD
                    && (LEADS.contains(token.name()) || (operand && token.is("WITH")));
      }
    }
    if (operand && in.atEnd()) {
      throw Db2Error.BAD_TOKEN.with("<END-OF-STATEMENT>", "<EXPRESSION>");
    }
  }

  private void enclosed(boolean startsWithTable) {
    in.expect("(");
    level(startsWithTable);
    in.expect(")");
  }

  /** Takes the head of a common table expression, if one starts here. */
  private boolean takesCommonTable() {
    int start = in.position();
    in.take("RECURSIVE");
    if (in.atName()) {
      String name = in.name();
      if (in.at("(")) {
        in.skip();
      }
      if (in.at("AS (")) {
        commonTables.add(name);
        return true;
      }
    }
    in.moveTo(start);
    return false;
  }

  private boolean atOperandName() {
    return (in.atName() || in.at("LEFT (", "RIGHT ("))
        && !(in.at(Kind.WORD) && KEYWORDS.contains(in.peek(0).name()))
        && in.peek(1).kind() != Kind.STRING
        && !in.peek(1).is("=>");
  }

  private void operandName() {
    List<String> parts = parts(false);
    if (!in.at("(")) {
      if (!in.take(". *")) {
        found.add(new Found("COLUMN", part(parts, 2), part(parts, 1), part(parts, 0), "QUERY"));
      }
    } else if (parts.equals(List.of("EXTRACT")) || parts.equals(List.of("RRN"))) {
      // The first word in these is a unit or a table.
      in.next();
      parts(true);
      level(false);
      in.expect(")");
    } else {
      found.add(new Found("FUNCTION", part(parts, 1), part(parts, 0), null, "QUERY"));
    }
  }

  private void table(String usage) {
    if (in.at("TABLE (", "LATERAL (", "FINAL TABLE", "JSON_TABLE (", "XMLTABLE (", "UNNEST (")) {
      in.take("FINAL");
      boolean function = in.next().is("TABLE") && in.peek(1).isName() && !in.atSubquery();
      in.expect("(");
      if (function && !in.at("INSERT")) {
        object("FUNCTION", usage);
      }
      level(false);
      in.expect(")");
    } else if (in.at("(")) {
      enclosed(!in.atSubquery());
    } else if (commonTables.contains(in.peek(0).name()) && !in.peek(1).is(".")) {
      in.next();
    } else {
      Found table = object("TABLE", usage);
      correlations.put(String.valueOf(table.name()), table);
      if (in.take("AS") || in.atName()) {
        correlations.put(in.name(), table);
      }
      return;
    }
    if (in.take("AS") || in.atName()) {
      correlations.put(in.name(), new Found("TABLE", null, null, null, usage));
      if (in.at("(")) {
        in.skip();
      }
    }
  }

  private Found object(String type, String usage) {
    if (!in.atName()) {
      throw in.unexpected("<IDENTIFIER>");
    }
    List<String> parts = parts(true);
    Found object = new Found(type, part(parts, 1), part(parts, 0), null, usage);
    found.add(object);
    return object;
  }

  private List<String> parts(boolean ofObject) {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(in.name());
    } while (in.peek(1).isName() && (in.take(".") || (ofObject && systemNaming && in.take("/"))));
    if (ofObject && in.at("/")) {
      throw in.unexpected(".");
    }
    return parts;
  }

  /** Counts from the last part. */
  private static @Nullable String part(List<String> parts, int back) {
    return back < parts.size() ? parts.get(parts.size() - 1 - back) : null;
  }
}
