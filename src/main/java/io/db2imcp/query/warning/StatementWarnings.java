package io.db2imcp.query.warning;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.PartReader;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.tree.ParsedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The warnings about statements that have passed the guard, for one call. */
public final class StatementWarnings {
  /** Runs a query of the server's with the caller's rights. */
  public interface RowReader {
    List<List<@Nullable Object>> read(SubmittedSql query, int maxRows);
  }

  /**
   * @param reader the caller, where row rules give each caller other rows
   */
  private record SampleOf(Table table, Column column, Optional<Object> reader) {}

  private final Session session;
  private final TableAnnotations annotations;
  private final RowReader rows;

  public StatementWarnings(Session session, TableAnnotations annotations, RowReader rows) {
    this.session = session;
    this.annotations = annotations;
    this.rows = rows;
  }

  /**
   * @param decoded whether the columns that are selected as they are will be decoded afterwards
   */
  public List<String> of(ParsedQuery query, Lineage lineage, SubmittedSql sql, boolean decoded) {
    List<String> warnings = new ArrayList<>();
    try {
      warnings.addAll(UnreadMembers.in(lineage, annotations, session));
    } catch (Failure failure) {
      if (!failure.hasSqlcode(Db2Diagnosis.NOT_AUTHORIZED)) {
        throw failure;
      }
      warnings.add(
          "The members of a file could not be listed. If it has several, only the first was read.");
    }
    // The server's own statements are written to avoid the other slips.
    if (sql.author() == Author.SERVER) {
      warnings.addAll(ofTables(lineage, sql.author(), decimals -> false));
      return warnings;
    }
    List<SqlExpression.Part> parts = PartReader.read(query);
    NamedColumns columns = new NamedColumns(lineage, parts, annotations::of);
    warnings.addAll(
        ofTables(lineage, sql.author(), decimals -> ImpliedDecimals.scales(parts, decimals)));
    List<ValueTest> tests = ValueTest.in(parts, query.tokens(), sql.statement().values());
    warnings.addAll(slips(parts, tests, columns));
    warnings.addAll(
        ImpliedDecimals.in(parts, tests, decoded ? List.of() : lineage.outputs(), columns));
    return warnings;
  }

  /**
   * @param scaled whether the statement scales values that have so many implied decimals
   */
  private List<String> ofTables(Lineage lineage, Author author, IntPredicate scaled) {
    List<String> warnings = new ArrayList<>();
    for (Lineage.TableReference reference : lineage.references()) {
      Table table = reference.table();
      if (table.selectsOrOmits() && author == Author.CALLER) {
        warnings.add(
            table.qualifiedName()
                + " is a logical file that omits some rows of its physical file, so counts and totals cover only the others.");
      }
      warnings.addAll(
          annotations
              .inherited(table)
              .warnings(
                  table,
                  (column, doubt) ->
                      reference.columns().containsKey(column)
                          && (doubt.decimals() == 0 || !scaled.test(doubt.decimals()))));
    }
    return warnings.stream().distinct().toList();
  }

  private List<String> slips(
      List<SqlExpression.Part> parts, List<ValueTest> tests, NamedColumns columns) {
    List<String> warnings = new ArrayList<>(StoredDateTests.in(parts, tests, columns::named));
    for (UnpaddedText text : UnpaddedText.among(tests, columns::named)) {
      // This reads rows, so it is done only for the files that the business has described.
      columns
          .stored(text.use())
          .filter(found -> found.annotation().isPresent() || isCodeFile(found.reference().table()))
          .flatMap(found -> checked(text, found, columns))
          .ifPresent(warnings::add);
    }
    warnings.addAll(CutQuotients.in(parts, columns));
    return warnings;
  }

  private boolean isCodeFile(Table table) {
    return session.business().annotations().stream()
        .flatMap(about -> about.lookups().values().stream())
        .anyMatch(lookup -> !lookup.table().isView() && lookup.table().names(table));
  }

  private Optional<String> checked(
      UnpaddedText text, NamedColumns.Found found, NamedColumns columns) {
    try {
      List<String> evidence = evidence(found);
      if (!UnpaddedText.isRightJustified(evidence)) {
        return Optional.empty();
      }
      return text.warning(evidence)
          .or(
              () ->
                  text.wider().stream()
                      .flatMap(use -> columns.stored(use).stream())
                      .flatMap(other -> text.warning(other.name(), evidence(other)).stream())
                      .findFirst());
    } catch (Failure failure) {
      return Optional.of(
          "%s is compared with a text that finds nothing if only one of them is stored right-justified. The rows could not be read to check that."
              .formatted(text.named().name()));
    }
  }

  /** How a column is stored is remembered for as long as its definition is. */
  private List<String> evidence(NamedColumns.Found found) {
    Table table = found.reference().table();
    Column column = found.column();
    SubmittedSql query =
        SubmittedSql.byServer(
            "SELECT %s FROM %s.%s"
                .formatted(
                    Names.quote(column.name()),
                    Names.quote(table.library().name()),
                    Names.quote(table.name())));
    Optional<Object> reader =
        session.rights().mayHideAnything() ? Optional.of(session.caller()) : Optional.empty();
    return session
        .unfilteredCatalog()
        .remembered(
            new SampleOf(table, column, reader),
            () -> UnpaddedText.evidence(column, rows.read(query, UnpaddedText.SAMPLE)));
  }

  /**
   * The slips in the query of a YAML view, which becomes part of the server's own statements.
   *
   * @param lineage of a statement that selects all its columns
   * @param own its annotation
   * @param metrics those that compute with its columns
   */
  public List<String> ofView(
      ParsedQuery query, Lineage lineage, Optional<Annotation> own, List<SqlExpression> metrics) {
    List<SqlExpression.Part> parts = PartReader.read(query);
    NamedColumns columns = new NamedColumns(lineage, parts, annotations::of);
    List<String> warnings = slips(parts, ValueTest.in(parts), columns);
    Map<String, Integer> declared = own.map(Annotation::decimals).orElse(Map.of());
    Map<Integer, List<String>> unscaled =
        declared.isEmpty() ? ImpliedDecimals.unscaled(parts, lineage.outputs(), columns) : Map.of();
    unscaled.forEach(
        (decimals, names) -> {
          if (metrics.stream().anyMatch(sql -> !ImpliedDecimals.scales(sql.parts(), decimals))) {
            warnings.add(notInherited(String.join(", ", names), decimals));
          }
        });
    // The rest of the view or of its annotation may scale other columns, and forget this one.
    for (Lineage.Output output : lineage.outputs()) {
      if (output instanceof Lineage.OutputColumn column
          && column.source() != null
          && column.name() != null
          && !declared.containsKey(column.name())) {
        Lineage.TableColumn source = column.source();
        int decimals =
            annotations.of(source.table()).map(about -> about.decimals(source.column())).orElse(0);
        if (decimals > 0
            && !unscaled.containsKey(decimals)
            && metrics.stream().anyMatch(sql -> readsUnscaled(sql, column.name(), decimals))) {
          warnings.add(notInherited(source.toString(), decimals));
        }
      }
    }
    if (own.filter(about -> !about.filters().isEmpty()).isEmpty()) {
      warnings.addAll(SkippedFilters.of(lineage.references(), annotations).warnings());
    }
    return warnings;
  }

  private static boolean readsUnscaled(SqlExpression sql, @Nullable String column, int decimals) {
    return sql.columns().stream().anyMatch(use -> use.name().equals(column))
        && !ImpliedDecimals.scales(sql.parts(), decimals);
  }

  private static String notInherited(String columns, int decimals) {
    return "The stored values of %s have %d implied decimals, which a view does not inherit. Scale them in the view, or give the view an annotation with decimals."
        .formatted(columns, decimals);
  }
}
