package io.db2imcp.guard.row;

import io.db2imcp.access.Claims;
import io.db2imcp.access.RowRule;
import io.db2imcp.catalog.Column;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Resolution;
import io.db2imcp.guard.statement.Findings;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Placeholder;
import io.db2imcp.sql.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row rule on one system, with one caller's claims.
 *
 * @param condition in parentheses, or {@link SqlFragment#NO_ROW}
 * @param tested the columns of its own table that it reads
 * @param fault why the rule does not fit the system, for the operator; null if it fits
 * @param lacksColumn whether the fault is certainly that the rule's own table lacks a column
 */
public record BoundRule(
    SqlFragment condition, Set<Column> tested, @Nullable String fault, boolean lacksColumn) {

  /** Binds a rule that passed as a query over its table, which qualifiers now call RULED_ROW. */
  public static BoundRule of(
      RowRule rule, Claims claims, Resolution resolution, SqlFragment query) {
    if (!resolution.namesOnlyColumns()) {
      // Inside a caller's statement, such a name could come to mean one of the caller's columns.
      return misfit(
          "It names a global variable, or a column that the catalog does not list.", false);
    }
    List<Token> tokens = Lexer.tokens(query.text());
    Token where = tokens.stream().filter(token -> token.is("WHERE")).findFirst().orElseThrow();
    boolean nearPattern =
        tokens.stream().anyMatch(token -> token.is("LIKE") || token.name().startsWith("REGEXP_"));
    List<@Nullable Object> values = new ArrayList<>();
    List<String> spellings = new ArrayList<>();
    Set<Column> tested = resolution.lineage().references().get(0).columns().keySet();
    List<Column> read =
        resolution.lineage().columns().keySet().stream().map(Lineage.TableColumn::column).toList();
    for (int i = 0; i < resolution.markers().size(); i++) {
      ClaimMarker marker = ClaimMarker.at(resolution.markers().get(i), nearPattern, read);
      List<@Nullable Object> own = marker.bind(claims.values(rule.claims().get(i)));
      if (own.isEmpty()) {
        return new BoundRule(SqlFragment.NO_ROW, tested, null, false);
      }
      values.addAll(own);
      spellings.add(String.join(", ", Collections.nCopies(own.size(), marker.spelling())));
    }
    String condition =
        Placeholder.replace(
            query.text().substring(where.end()).strip(), marker -> spellings.remove(0));
    SqlFragment bound = new SqlFragment(condition, values, query.objects(), query.localNames());
    return new BoundRule(bound, tested, null, false);
  }

  /** For a rule that the guard would not pass as a query over its table. */
  public static BoundRule misfit(RowRule rule, Findings findings) {
    List<String> faults = new ArrayList<>();
    findings.violations().forEach(violation -> faults.add(violation.message() + "."));
    findings.missing().forEach(name -> faults.add(name.sentence()));
    return misfit(
        String.join(" ", faults),
        findings.missing().stream().anyMatch(name -> name.name().startsWith(rule.table() + ".")));
  }

  private static BoundRule misfit(String fault, boolean lacksColumn) {
    return new BoundRule(SqlFragment.NO_ROW, Set.of(), fault, lacksColumn);
  }
}
