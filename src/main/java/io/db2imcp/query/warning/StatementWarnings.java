package io.db2imcp.query.warning;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.TableColumn;
import io.db2imcp.guard.statement.Author;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.query.arithmetic.NamedValue;
import io.db2imcp.query.arithmetic.Scale;
import io.db2imcp.query.arithmetic.ScaleRules;
import io.db2imcp.query.arithmetic.Statement;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.tree.ParsedQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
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
      warnings.addAll(ofTables(lineage, sql.author(), (column, decimals) -> false));
      return warnings;
    }
    Statement statement = Statement.of(query, lineage.references());
    List<SqlExpression.Part> parts = statement.parts();
    NamedColumns columns = new NamedColumns(lineage, parts, annotations::of);
    Set<String> decodedLater = decoded ? passedThrough(lineage) : Set.of();
    List<Scale.Term> unscaled =
        scales(statement, columns).stream()
            .filter(result -> result.names().stream().noneMatch(decodedLater::contains))
            .flatMap(result -> result.value().unscaled().stream())
            .toList();
    Set<TableColumn> left =
        unscaled.stream()
            .flatMap(term -> term.amounts().stream())
            .map(Scale.Amount::column)
            .collect(Collectors.toSet());
    warnings.addAll(
        ofTables(
            lineage,
            sql.author(),
            (column, decimals) ->
                !left.contains(column) && ImpliedDecimals.scales(parts, decimals)));
    List<ValueTest> tests = ValueTest.in(parts, query.tokens(), sql.statement().values());
    warnings.addAll(slips(statement, tests, columns));
    warnings.addAll(ImpliedDecimals.ofResult(declared(unscaled)));
    warnings.addAll(ImpliedDecimals.ofTests(parts, tests, columns));
    return warnings;
  }

  private List<NamedValue<Scale>> scales(Statement statement, NamedColumns columns) {
    return ScaleRules.results(
        statement,
        (reference, column) -> {
          int declared = columns.of(reference, column).decimals();
          return declared > 0
              ? declared
              : annotations.inherited(reference.table()).doubtedDecimals(column);
        });
  }

  /** Without the amounts whose decimals are only suspected, which have a warning of their own. */
  private List<Scale.Term> declared(List<Scale.Term> terms) {
    return terms.stream()
        .map(term -> term.only(amount -> !isDoubted(amount.column())))
        .filter(term -> !term.amounts().isEmpty())
        .toList();
  }

  private boolean isDoubted(TableColumn read) {
    return annotations.inherited(read.table()).doubtedDecimals(read.column()) != 0;
  }

  /**
   * The names of the result's columns that are a table's own, with decimals that are not in doubt.
   */
  private Set<String> passedThrough(Lineage lineage) {
    Set<String> names = new HashSet<>();
    for (Lineage.Output output : lineage.outputs()) {
      if (output instanceof Lineage.OutputColumn column
          && column.name() != null
          && column.source() != null
          && !isDoubted(column.source())) {
        names.add(column.name());
      }
    }
    return names;
  }

  /**
   * @param scaled whether the statement scales a column that has so many implied decimals
   */
  private List<String> ofTables(
      Lineage lineage, Author author, BiPredicate<TableColumn, Integer> scaled) {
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
                          && (doubt.decimals() == 0
                              || !scaled.test(new TableColumn(table, column), doubt.decimals()))));
    }
    return warnings.stream().distinct().toList();
  }

  private List<String> slips(Statement statement, List<ValueTest> tests, NamedColumns columns) {
    List<String> warnings =
        new ArrayList<>(StoredDateTests.in(statement.parts(), tests, columns::named));
    for (UnpaddedText text : UnpaddedText.among(tests, columns::named)) {
      // This reads rows, so it is done only for the files that the business has described.
      columns
          .stored(text.use())
          .filter(found -> found.annotation().isPresent() || isCodeFile(found.reference().table()))
          .flatMap(found -> checked(text, found, columns))
          .ifPresent(warnings::add);
    }
    warnings.addAll(CutQuotients.in(statement, columns));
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
    Statement statement = Statement.of(query, lineage.references());
    NamedColumns columns = new NamedColumns(lineage, statement.parts(), annotations::of);
    List<String> warnings = slips(statement, ValueTest.in(statement.parts()), columns);
    Map<String, Integer> declared = own.map(Annotation::decimals).orElse(Map.of());
    List<NamedValue<Scale>> results = scales(statement, columns);
    List<NamedValue<Scale>> read =
        results.stream()
            .map(result -> said(result, declared).isPresent() ? ScaleRules.decoded(result) : result)
            .toList();
    for (NamedValue<Scale> result : results) {
      Optional<Integer> said = said(result, declared);
      List<SqlExpression> readers =
          metrics.stream()
              .filter(
                  sql ->
                      sql.columns().stream().anyMatch(use -> result.names().contains(use.name())))
              .toList();
      for (Scale.Term term : result.value().unscaled()) {
        // An annotation's 0 says that the column holds true values.
        if (said.map(decimals -> decimals != 0 && decimals != term.decimals() && !readers.isEmpty())
            .orElseGet(() -> readers.stream().anyMatch(sql -> leavesUnscaled(sql, term, read)))) {
          warnings.addAll(
              term.simple() && said.isEmpty()
                  ? List.of(notInherited(ImpliedDecimals.names(term.amounts()), term.decimals()))
                  : ImpliedDecimals.ofResult(List.of(term)));
        }
      }
    }
    if (own.filter(about -> !about.filters().isEmpty()).isEmpty()) {
      warnings.addAll(SkippedFilters.of(lineage.references(), annotations).warnings());
    }
    return warnings;
  }

  private static Optional<Integer> said(NamedValue<Scale> column, Map<String, Integer> declared) {
    return column.names().stream().filter(declared::containsKey).findFirst().map(declared::get);
  }

  /**
   * @param columns the view's, as a metric reads them
   */
  private static boolean leavesUnscaled(
      SqlExpression metric, Scale.Term term, List<NamedValue<Scale>> columns) {
    return ScaleRules.valueOf(metric, columns).unscaled().stream()
        .anyMatch(left -> !Collections.disjoint(left.amounts(), term.amounts()));
  }

  private static String notInherited(String columns, int decimals) {
    return "The stored values of %s have %d implied decimals, which a view does not inherit. Scale them in the view, or give the view an annotation with decimals."
        .formatted(columns, decimals);
  }
}
