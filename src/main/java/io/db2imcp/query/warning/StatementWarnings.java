package io.db2imcp.query.warning;

import io.db2imcp.business.PartReader;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.session.Session;
import io.db2imcp.sql.tree.ParsedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
      warnings.addAll(ImpliedDecimals.in(parts, decoded ? List.of() : lineage.outputs(), columns));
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

  /**
   * The slips in the query of a YAML view, which becomes part of the server's own statements.
   *
   * @param readers the metrics that compute with its columns; none if its annotation has decimals
   */
  public static List<String> ofView(
      ParsedQuery query, Lineage lineage, List<SqlExpression> readers, Session session) {
    NamedColumns columns = new NamedColumns(lineage, session.annotations()::of);
    List<SqlExpression.Part> parts = PartReader.read(query);
    List<String> warnings =
        new ArrayList<>(StoredDateTests.in(parts, query.tokens(), List.of(), columns));
    warnings.addAll(CutQuotients.in(parts, columns));
    ImpliedDecimals.unscaled(parts, lineage.outputs(), columns)
        .forEach(
            (decimals, names) -> {
              if (readers.stream()
                  .anyMatch(reader -> !ImpliedDecimals.scales(reader.parts(), decimals))) {
                warnings.add(
                    "The stored values of %s have %d implied decimals, which a view does not inherit. Scale them in the view, or give the view an annotation with decimals."
                        .formatted(String.join(", ", names), decimals));
              }
            });
    return warnings;
  }
}
