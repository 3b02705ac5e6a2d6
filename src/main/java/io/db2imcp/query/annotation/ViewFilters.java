package io.db2imcp.query.annotation;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Annotation.Filter;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.sql.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The filters of the tables under an SQL view that its query leaves out, in the view's own names.
 * They are only advice, since a view is also the usual way to count the rows that a filter
 * excludes.
 *
 * @param columns the view's
 * @param seen whether the caller may see a table
 */
record ViewFilters(
    List<Column> columns,
    Function<Table, Optional<Annotation>> annotations,
    Predicate<Table> seen) {

  List<Filter> of(List<ViewBranch> branches) {
    return branches.stream().flatMap(branch -> of(branch).stream()).distinct().toList();
  }

  private List<Filter> of(ViewBranch branch) {
    return branch.references().stream()
        .flatMap(
            reference ->
                annotations.apply(reference.table()).stream()
                    .flatMap(about -> FilterUse.skipped(about, reference))
                    .filter(filter -> !isInEveryFigure(filter, reference, branch))
                    .map(filter -> inherited(filter, reference, branch)))
        .toList();
  }

  /**
   * As in a summary whose totals are all like {@code SUM(CASE WHEN STATUS <> 'V' THEN AMT END)}.
   */
  private static boolean isInEveryFigure(
      Filter filter, TableReference reference, ViewBranch branch) {
    Predicate<Lineage.TableColumn> tested =
        source ->
            source.table().equals(reference.table())
                && filter.columns().stream().anyMatch(source.column()::isNamed);
    List<ViewBranch.Origin> figures =
        branch.origins().stream()
            .filter(origin -> origin.kind() != ViewBranch.Kind.PASSED)
            .toList();
    return !figures.isEmpty()
        && figures.stream()
            .allMatch(
                origin ->
                    origin.kind() == ViewBranch.Kind.COMPUTED
                        && origin.sources().size() > 1
                        && origin.sources().stream().anyMatch(tested))
        && reference.columns().values().stream()
            .anyMatch(uses -> uses.contains(Lineage.Use.GROUPING));
  }

  private Filter inherited(Filter filter, TableReference reference, ViewBranch branch) {
    Table table = reference.table();
    Function<String, Optional<String>> inView = name -> nameInView(table, name, branch);
    boolean visible = seen.test(table);
    List<String> tested = filter.columns().stream().map(inView).flatMap(Optional::stream).toList();
    if (branch.mixesRows() || tested.isEmpty() || tested.size() < filter.columns().size()) {
      return visible && !filter.isWithheld()
          ? new Filter(filter.sql(), List.of(), filter.reason(), filter.reads(), true)
          : Filter.OF_HIDDEN_FIELD;
    }
    Optional<String> sql = renamed(filter, inView);
    if (sql.isEmpty() && !visible) {
      return Filter.withheld(tested);
    }
    return new Filter(
        sql.orElse(filter.sql()), tested, visible ? filter.reason() : null, filter.reads(), true);
  }

  private Optional<String> nameInView(Table table, String name, ViewBranch branch) {
    return IntStream.range(0, columns.size())
        .filter(
            at -> {
              ViewBranch.Origin origin = branch.origins().get(at);
              return origin.kind() == ViewBranch.Kind.PASSED
                  && origin.sources().get(0).table().equals(table)
                  && origin.sources().get(0).column().isNamed(name);
            })
        .mapToObj(at -> columns.get(at).name())
        .findFirst();
  }

  /** Empty for prose, and for a subquery, in which a name may be another table's column. */
  private static Optional<String> renamed(
      Filter filter, Function<String, Optional<String>> inView) {
    SqlExpression condition;
    try {
      condition = SqlExpression.condition(filter.sql(), Failure::badParams);
    } catch (Failure prose) {
      return Optional.empty();
    }
    List<SqlExpression.ColumnUse> uses = condition.columns();
    if (SqlExpression.all(condition.parts()).anyMatch(part -> part.is("SELECT"))
        || uses.stream().anyMatch(use -> use.asDate() || inView.apply(use.name()).isEmpty())) {
      return Optional.empty();
    }
    Function<SqlExpression.ColumnUse, String> name = use -> inView.apply(use.name()).orElseThrow();
    return Optional.of(
        uses.stream().allMatch(use -> use.toString().equals(name.apply(use)))
            ? filter.sql()
            : condition.with(name.andThen(Names::quote)));
  }
}
