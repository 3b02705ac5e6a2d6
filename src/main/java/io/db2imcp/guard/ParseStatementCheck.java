package io.db2imcp.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.host.StatementName;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.allow.IbmNames;
import io.db2imcp.guard.allow.IbmNames.Effect;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.ObjectName;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.Reference;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Asks QSYS2.PARSE_STATEMENT whether it reads a statement as the guard did. Thread-safe. */
final class ParseStatementCheck {
  private static final long CACHED_CHARACTERS = 2_000_000;
  private static final String MORE_THAN_A_QUERY = "Db2 reads the statement as more than a query";
  private static final Set<String> OBJECT_TYPES = Set.of("TABLE", "FUNCTION", "SEQUENCE", "PROC");

  /** A statement apart from its literals, spacing and letter case. */
  private record Shape(String system, String tokens, Set<ObjectName> objects) {}

  /** Only agreement is kept: a refusal may be due to a literal, which the next caller lacks. */
  private final Cache<Shape, Boolean> agreed =
      Caffeine.newBuilder()
          .maximumWeight(CACHED_CHARACTERS)
          .<Shape, Boolean>weigher((shape, yes) -> shape.tokens().length() + 100)
          .executor(Runnable::run)
          .build();

  Findings on(Analysis.Complete statement, Catalog catalog) {
    Shape shape = new Shape(catalog.systemName(), shapeOf(statement), statement.sent().objects());
    if (agreed.getIfPresent(shape) != null) {
      return Findings.NONE;
    }
    List<StatementName> names = ask(statement, catalog);
    String reason = objection(statement, names).orElse(null);
    if (reason == null) {
      agreed.put(shape, true);
      return Findings.NONE;
    }
    Rule rule = reason.equals(MORE_THAN_A_QUERY) ? Rule.NOT_READ_ONLY : Rule.PARSE_CHECK;
    return Findings.of(
        rule, names.isEmpty() ? syntaxError(statement, catalog).orElse(reason) : reason);
  }

  private static String shapeOf(Analysis.Complete statement) {
    StringBuilder shape = new StringBuilder();
    for (Token token : statement.query().tokens()) {
      shape.append(
          switch (token.kind()) {
            case STRING -> "''";
            case NUMBER -> "0";
            case WORD -> token.name();
            default -> token.text();
          });
      shape.append(' ');
    }
    return shape.toString();
  }

  private static List<StatementName> ask(Analysis.Complete statement, Catalog catalog) {
    try {
      return StatementName.in(statement.sent().text().uncapped(), catalog);
    } catch (Failure e) {
      if (!e.hasSqlcode(Db2Diagnosis.OBJECT_NOT_FOUND)) {
        throw e;
      }
      throw new Failure(
          Failure.Kind.PARSE_CHECK,
          "This system lacks QSYS2.PARSE_STATEMENT, which needs IBM i 7.4, or 7.3 with PTF group"
              + " SF99703 level 3. Set QUERY_PARSE_CHECK=false: every other check still applies.");
    }
  }

  /** PARSE_STATEMENT gives no reason. To prepare the statement does, and runs nothing. */
  private static Optional<String> syntaxError(Analysis.Complete statement, Catalog catalog) {
    try {
      catalog.prepare(statement.sent().text().uncapped());
      return Optional.empty();
    } catch (Failure e) {
      if (e.diagnosis() == null) {
        throw e;
      }
      return Optional.of("The statement could not be parsed: " + e.getMessage());
    }
  }

  static Optional<String> objection(Analysis.Complete statement, List<StatementName> names) {
    if (names.isEmpty() && !statement.sent().objects().isEmpty()) {
      return Optional.of(
          "The statement could not be parsed by Db2 for i (QSYS2.PARSE_STATEMENT gives no"
              + " position). Look for a form that only other databases accept");
    }
    for (StatementName name : names) {
      if (!name.statementType().equals("QUERY") || name.usage().startsWith("TARGET")) {
        return Optional.of(MORE_THAN_A_QUERY);
      }
      if (OBJECT_TYPES.contains(name.nameType()) && !wasChecked(name, statement)) {
        return Optional.of("Db2 finds a name that the guard did not check: " + name.name());
      }
    }
    return Optional.empty();
  }

  private static boolean wasChecked(StatementName found, Analysis.Complete statement) {
    if (statement.sent().objects().contains(new ObjectName(found.library(), found.name()))) {
      return true;
    }
    if (found.nameType().equals("FUNCTION")) {
      // Db2 may report an operator as the built-in function that does its work.
      Optional<Effect> builtIn = IbmNames.builtIn(found.name());
      return builtIn.isPresent()
          && (found.library().isEmpty() || Library.isIbms(found.library()))
          && (builtIn.get() == Effect.READS || calls(statement, found.name()));
    }
    // Every table was sent with its library, so one without is a name that the query defines.
    return found.nameType().equals("TABLE")
        && found.library().isEmpty()
        && statement.sent().localNames().contains(found.name());
  }

  private static boolean calls(Analysis.Complete statement, String function) {
    return statement.query().references().stream()
        .anyMatch(r -> r.kind() == Reference.Kind.FUNCTION && r.name().last().equals(function));
  }
}
