package io.db2imcp.sql.parser;

import io.db2imcp.sql.Names;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Expression;
import io.db2imcp.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Flattens a call to {@code f(NULL, a, b)}: every expression in it, and none of its keywords.
 *
 * <p>After an expression Db2 cannot take a word as a name, so there a keyword either leads to the
 * next expression or is an option that can be dropped. Whether it suits the function is for Db2 to
 * judge. Where an expression could start, a keyword is dropped only in the function that has it.
 */
record CallRewriter(
    TokenReader in, Skeleton out, ClauseRewriter clauses, ExpressionRewriter expressions) {
  private static final Phrases BEFORE_EXPRESSION =
      new Phrases(
          "FROM; FOR; IN; VALUE; :; PLACING; DEFAULT; PATH; USING; PASSING; PASSING BY REF");
  private static final Phrases OPTIONS =
      new Phrases(
          // JSON
          "FORMAT JSON; FORMAT BSON; NULL ON NULL; ABSENT ON NULL; ON NULL; ENCODING UTF8",
          "ENCODING UTF16; WITH UNIQUE; WITHOUT UNIQUE; KEYS; WITH; WITHOUT; ARRAY; OBJECT",
          "CONDITIONAL; UNCONDITIONAL; WRAPPER; KEEP QUOTES; OMIT QUOTES; ON SCALAR STRING",
          "NULL; ERROR; EMPTY; TRUE; FALSE; UNKNOWN; ON EMPTY; ON ERROR; FOR ORDINALITY",
          // XML
          "OPTION; XMLBINARY; USING BASE64; USING HEX; BASE64; HEX; BY REF; AS ATTRIBUTES",
          "STRIP WHITESPACE; PRESERVE WHITESPACE; VERSION; INCLUDING XMLDECLARATION",
          "EXCLUDING XMLDECLARATION; NOT NULL",
          // LISTAGG and the string functions
          "ON OVERFLOW; TRUNCATE; COUNT; USING OCTETS; USING CODEUNITS16; USING CODEUNITS32",
          // Window frames, whose bounds are constants
          "ROWS; RANGE; BETWEEN; AND; UNBOUNDED; PRECEDING; FOLLOWING; CURRENT ROW");
  private static final Phrases AFTER_CALL =
      new Phrases("RESPECT NULLS; IGNORE NULLS; FROM FIRST; FROM LAST");

  private static final Set<String> AS_TYPE =
      Names.setOf("CAST TRY_CAST XMLCAST INTERPRET XMLSERIALIZE XSLTRANSFORM");
  private static final Set<String> OF_TABLE =
      Names.setOf(
          """
          RRN RID HASH_ROW DATAPARTITIONNAME DATAPARTITIONNUM DBPARTITIONNAME DBPARTITIONNUM
          HASHED_VALUE NODENAME NODENUMBER PARTITION
          """);
  private static final Set<String> OF_WHOLE_ROW = Names.setOf("HASH_ROW HASHED_VALUE PARTITION");
  private static final Set<String> QUANTIFIERS = Names.setOf("ALL DISTINCT");
  private static final Set<String> XML_LABELS = Names.setOf("ROW ROOT");
  private static final Set<String> ENDS = Names.setOf("BOTH LEADING TRAILING B L T");
  private static final Set<String> DATE_FORMATS = Names.setOf("ISO USA EUR JIS LOCAL");
  private static final Set<String> ANYWHERE_ALONE =
      Names.setOf("* DEFAULT OCTETS CODEUNITS16 CODEUNITS32");

  /** Keywords that are a whole argument, other than the first. */
  private static final Map<String, Set<String>> ALONE =
      Map.of("CHAR", DATE_FORMATS, "VARCHAR", DATE_FORMATS, "STRIP", ENDS);

  /** Keywords that come before an argument. */
  private static final Map<String, Set<String>> LEADING =
      Map.of(
          "TRIM", ENDS,
          "JSON_OBJECT", Set.of("KEY"),
          "JSON_OBJECTAGG", Set.of("KEY"),
          "XMLPARSE", Set.of("DOCUMENT"),
          "XMLVALIDATE", Set.of("DOCUMENT"),
          "XMLSERIALIZE", Set.of("CONTENT"),
          "XMLNAMESPACES", Set.of("DEFAULT"));

  /** Rewrites the call whose name has been read, and returns the result columns it declares. */
  List<String> call(Name name) {
    // A user's function has no keywords of its own.
    boolean builtIn = !name.isQualified() || name.parts().get(0).equals("QSYS2");
    String function = builtIn ? name.last() : "";
    List<String> columns = new ArrayList<>();
    out.placeholder(name);
    out.write("(NULL");
    in.inParentheses(() -> arguments(function, columns));
    windowOptions();
    if (in.accept("WITHIN", "GROUP")) {
      in.inParentheses(() -> tail(function, columns));
    }
    if (in.at("OVER") && in.word(1).equals("(")) {
      in.skip(1);
      in.inParentheses(() -> tail(function, columns));
    }
    out.write(")");
    return columns;
  }

  /** FROM FIRST can also be the start of a FROM clause, so look for the OVER that must follow. */
  private void windowOptions() {
    int ahead = 0;
    while (ahead < 4 && in.find(ahead, AFTER_CALL) != null) {
      ahead += 2;
    }
    if (in.word(ahead).equals("OVER") && in.word(ahead + 1).equals("(")) {
      in.skip(ahead);
    }
  }

  private void arguments(String function, List<String> columns) {
    if (OF_WHOLE_ROW.contains(function) || (OF_TABLE.contains(function) && in.isName(0))) {
      out.write(",");
      expressions.designator(OF_WHOLE_ROW.contains(function));
      return;
    }
    if (in.at(")")) {
      return;
    }
    in.accept(QUANTIFIERS);
    boolean first = true;
    do {
      if (!keywordArgument(function, first)) {
        argument(function);
      }
      tail(function, columns);
      first = false;
    } while (in.accept(","));
  }

  /** Passes what stands in the place of an expression, if anything does. */
  private boolean keywordArgument(String function, boolean first) {
    if (in.isName(0) && in.word(1).equals("=>")) {
      in.skip(2);
    }
    if (in.word(1).equals(",") || in.word(1).equals(")")) {
      return in.accept(ANYWHERE_ALONE)
          || (!first && in.accept(ALONE.getOrDefault(function, Set.of())));
    }
    if (first && (function.equals("XMLELEMENT") || function.equals("XMLPI"))) {
      in.accept("NAME");
      in.simpleName();
      return true;
    }
    if (function.equals("EXTRACT") && in.isName(0) && in.word(1).equals("FROM")) {
      in.skip(1);
      return true;
    }
    // A lone letter before a parenthesis could be a function's name.
    boolean operandFollows =
        in.word(1).equals("(")
            ? in.word(0).length() > 1
            : !in.is(1, Token.Kind.SYMBOL) && !isOperatorOrValue(in.word(1));
    if (operandFollows) {
      in.accept(LEADING.getOrDefault(function, Set.of()));
    }
    return in.at("FROM") || in.accept("NO", "DEFAULT");
  }

  private static boolean isOperatorOrValue(String word) {
    return word.equals("VALUE") || word.equals("AS") || word.equals("CONCAT");
  }

  private void argument(String function) {
    out.write(",");
    if (clauses.startsQuery(0)) {
      out.write("(");
      clauses.query();
      out.write(")");
    } else {
      expressions.expressionBefore(function.equals("POSITION") ? Set.of("IN") : Set.of());
    }
  }

  /** All that follows an argument, up to the next comma or the closing parenthesis. */
  private void tail(String function, List<String> columns) {
    while (true) {
      if (in.accept("ORDER", "BY")) {
        out.write(",");
        clauses.list(expressions::sortKey);
      } else if (in.accept("PARTITION", "BY")) {
        out.write(",");
        clauses.list(expressions::expression);
      } else if (in.accept("COLUMNS")) {
        columnDefinitions(function, columns);
      } else if (in.accept("RETURNING") || (AS_TYPE.contains(function) && in.accept("AS"))) {
        dataType();
      } else if (in.accept(OPTIONS)) {
        if (in.isConstant(0)) {
          in.skip(1);
          in.accept(ExpressionRewriter.DURATIONS);
        }
      } else if (in.accept(BEFORE_EXPRESSION)) {
        argument(function);
      } else if (in.accept("AS") || in.accept(XML_LABELS)) {
        in.simpleName();
      } else {
        return;
      }
    }
  }

  private void dataType() {
    Name userType = DataTypes.read(in);
    if (userType != null) {
      out.write(",");
      out.placeholder(new Expression.UserType(userType));
    }
  }

  /** JSON_TABLE has these in parentheses, and XMLTABLE does not. */
  private void columnDefinitions(String function, List<String> columns) {
    if (in.at("(")) {
      in.inParentheses(() -> columnDefinitions(function, columns));
      return;
    }
    do {
      if (in.at("NESTED") && (in.word(1).equals("PATH") || in.isConstant(1))) {
        in.skip(1);
        in.accept("PATH");
        argument(function);
      } else {
        columns.add(in.simpleName().last());
        if (!in.at("FOR")) {
          dataType();
        }
      }
      in.nested(() -> tail(function, columns));
    } while (in.accept(","));
  }
}
