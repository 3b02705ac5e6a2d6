package io.db2imcp.query.warning;

import io.db2imcp.business.PartReader;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.Use;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.tree.ParsedQuery;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The warnings about one statement that has passed the guard. They do not depend on its rows. */
public final class StatementWarnings {
  private static final int NOT_AUTHORIZED = -551;

  private StatementWarnings() {}

  /**
   * @param decoded whether the columns that are selected as they are will be decoded afterwards
   */
  public static List<String> of(
      ParsedQuery query, Lineage lineage, SubmittedSql sql, boolean decoded, Session session) {
    List<String> warnings = new ArrayList<>();
    try {
      warnings.addAll(UnreadMembers.in(query, lineage, session));
    } catch (Failure failure) {
      if (!failure.hasSqlcode(NOT_AUTHORIZED)) {
        throw failure;
      }
      warnings.add(
          "The members of a file could not be listed. If it has several, only the first was read.");
    }
    lineage.references().stream()
        .map(Lineage.TableReference::table)
        .distinct()
        .forEach(table -> ofLogicalFile(table, sql.author(), session).ifPresent(warnings::add));
    // The server's own statements are written to avoid the rest.
    if (sql.author() != Author.SERVER) {
      NamedColumns columns = new NamedColumns(lineage, session.annotations()::of);
      List<SqlExpression.Part> parts = PartReader.read(query);
      warnings.addAll(StoredDateTests.in(parts, query.tokens(), sql.statement().values(), columns));
      warnings.addAll(CutQuotients.in(parts, columns));
      warnings.addAll(impliedDecimals(query, decoded ? List.of() : lineage.outputs(), columns));
    }
    return warnings;
  }

  private static Optional<String> ofLogicalFile(Table table, Author author, Session session) {
    if (table.selectsOrOmits() && author == Author.CALLER) {
      return Optional.of(
          table.qualifiedName()
              + " is a logical file that omits some rows of its physical file, so counts and totals cover only the others.");
    }
    boolean unknown =
        table.kind() == TableKind.LOGICAL_FILE
            && !session.business().annotations().isEmpty()
            && session.business().annotation(table).isEmpty()
            && session.annotations().physicalFiles(table).isEmpty();
    return unknown
        ? Optional.of(
            "The physical file under %s could not be found, so its filters, date formats and implied decimals were not considered."
                .formatted(table.qualifiedName()))
        : Optional.empty();
  }

  /** A statement that holds the column's factor anywhere is taken to scale it. */
  private static List<String> impliedDecimals(
      ParsedQuery query, List<Lineage.Output> shown, NamedColumns columns) {
    Map<Integer, Set<String>> unscaled = new TreeMap<>();
    for (NamedColumns.Found found : columns.all()) {
      if (found.decimals() > 0
          && reachesResult(found, shown)
          && query.tokens().stream().noneMatch(token -> isFactor(token, found.decimals()))) {
        unscaled
            .computeIfAbsent(found.decimals(), first -> new LinkedHashSet<>())
            .add(found.name());
      }
    }
    return unscaled.entrySet().stream()
        .map(
            group ->
                "The stored values of %s have %d implied decimals, and this statement does not scale them. Multiply by %s for the true value."
                    .formatted(
                        String.join(", ", group.getValue()),
                        group.getKey(),
                        BigDecimal.ONE.movePointLeft(group.getKey()).toPlainString()))
        .toList();
  }

  private static boolean reachesResult(NamedColumns.Found found, List<Lineage.Output> shown) {
    Lineage.TableColumn source = new Lineage.TableColumn(found.reference().table(), found.column());
    return !Collections.disjoint(
            found.reference().columns().getOrDefault(found.column(), Set.of()),
            Set.of(Use.EXPRESSION, Use.SET_OPERATION, Use.SUBQUERY))
        || shown.stream()
            .anyMatch(
                output ->
                    output instanceof Lineage.OutputColumn column
                        && source.equals(column.source()));
  }

  private static boolean isFactor(Token token, int decimals) {
    return token.kind() == Token.Kind.NUMBER
        && token
            .text()
            .matches(
                "10{%d}(\\.0*)?|0?\\.0{%d}10*|1[eE][-+]?%1$d".formatted(decimals, decimals - 1));
  }
}
