package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.business.Mask;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.statistics.ProfileQuery;
import io.db2imcp.catalog.statistics.Statistics;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.Permit;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryResult;
import io.db2imcp.session.Session;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.ResultView;
import io.db2imcp.tools.db2i.Rows;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "profile_table",
    title = "Profile Table",
    description =
        "Gives a table's size, and each column's number of distinct values and nulls."
            + " The default costs nothing. compute adds each range and the most frequent codes, but reads every row, so check the size first.")
record ProfileTable(Queries queries, ResultView resultView)
    implements Db2iTool<ProfileTable.Arguments, ProfileTable.Result> {
  private static final int MAX_COMPUTED = 20;

  private static final List<Rows.Column> FIELDS =
      List.of(
          new Rows.Column("column_name", "string"),
          new Rows.Column("data_type", "string"),
          new Rows.Column("source", "string"),
          new Rows.Column("distinct_values", "bigint"),
          new Rows.Column("null_count", "bigint"),
          new Rows.Column("low", "string"),
          new Rows.Column("high", "string"),
          new Rows.Column("statistics_updated", "timestamp"));

  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc(Docs.TABLE) @Bounds(min = 1, max = Docs.NAME) String table,
      @Doc(
              "Scan the whole table for exact figures, of 20 columns at most. Default: false, which reads Db2's stored estimates.")
          @Nullable Boolean compute,
      @Doc("Only these columns. Default: all.") @Nullable List<String> columns) {}

  public record Row(
      String columnName,
      String dataType,
      @Doc("stored, computed, or none if Db2 has no statistics for the column.") String source,
      @Nullable Long distinctValues,
      @Nullable Long nullCount,
      @Doc("The lowest value. Db2 stores no range, so low and high are null without compute.")
          @Nullable String low,
      @Nullable String high,
      @Nullable String statisticsUpdated,
      @Doc("The column's mask. Its low and high are withheld.") @OmitIfNull @Nullable String masked,
      @Doc("With compute, for a column of codes: its ten most frequent values.") @OmitIfNull
          @Nullable List<FrequentValues.Value> frequentValues) {
    static Row of(
        Column column,
        String source,
        Optional<Statistics.OfColumn> found,
        Mask.@Nullable Rule mask,
        @Nullable List<FrequentValues.Value> frequent) {
      Optional<Statistics.OfColumn> values = found.filter(statistics -> mask == null);
      return new Row(
          column.name(),
          column.dataType(),
          found.isPresent() ? source : "none",
          found.map(Statistics.OfColumn::distinctValues).orElse(null),
          found.map(Statistics.OfColumn::nulls).orElse(null),
          values.map(Statistics.OfColumn::low).orElse(null),
          values.map(Statistics.OfColumn::high).orElse(null),
          found.map(Statistics.OfColumn::updated).orElse(null),
          mask == null ? null : mask.word(),
          frequent);
    }
  }

  record Result(
      String schema,
      String table,
      String mode,
      Statistics.@Nullable OfTable tableStats,
      List<Row> data,
      List<Rows.Column> columns,
      int count,
      boolean truncated,
      @OmitIfNull @Nullable Long computedRows,
      @OmitIfNull @Nullable String sql) {}

  /**
   * A table, with what protects it and the stored statistics that may be used.
   *
   * @param table the named one, or its target if that is an alias
   */
  private record Subject(
      Table named,
      Table table,
      List<Column> columns,
      Map<Column, Mask.Rule> masks,
      boolean ruled,
      Statistics.@Nullable OfTable size,
      List<Statistics.OfColumn> stored) {}

  @Inject
  ProfileTable {}

  @Override
  public Traits traits() {
    return resultView.showing(Traits.READS);
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    Subject subject = call.session().confirmed(session -> subject(arguments, session));
    Table named = subject.named();
    List<Column> columns = subject.columns();
    Map<Column, Mask.Rule> masks = subject.masks();
    if (subject.ruled()) {
      call.warn(
          "A row rule applies to "
              + named.qualifiedName()
              + ", so Db2's stored statistics are withheld. With compute, the figures are those of the rows that you may see.");
    }
    Statistics.OfTable size = subject.size();
    if (!Boolean.TRUE.equals(arguments.compute())) {
      List<Row> rows = stored(subject.stored(), columns, masks);
      queries.noteRead(call.session(), subject.table(), columns);
      call.facts().rows(rows.size(), false);
      return new Result(
          named.library().name(),
          named.name(),
          "stored",
          size,
          rows,
          FIELDS,
          rows.size(),
          false,
          null,
          null);
    }
    Page<Column> scanned = Page.of(columns, MAX_COMPUTED);
    if (scanned.truncated()) {
      call.warn(
          "Only the first %d columns were computed. Name the others in columns."
              .formatted(MAX_COMPUTED));
    }
    // By the name given: an alias may stand for one member of its file.
    Scan done = scan(new ProfileQuery(named, scanned.rows(), masks.keySet()), call);
    ProfileQuery scan = done.query();
    Map<String, @Nullable Object> found = done.row();
    Map<Column, List<FrequentValues.Value>> frequent =
        new FrequentValues(queries, call, scan).of(found);
    List<Row> rows =
        scanned.map(
            column ->
                Row.of(
                    column,
                    "computed",
                    Optional.of(scan.statistics(column, found)),
                    masks.get(column),
                    frequent.get(column)));
    call.facts().rows(rows.size(), scanned.truncated());
    return new Result(
        named.library().name(),
        named.name(),
        "computed",
        size,
        rows,
        FIELDS,
        rows.size(),
        scanned.truncated(),
        scan.rows(found),
        scan.sql());
  }

  private Subject subject(Arguments arguments, Session session) {
    VisibleCatalog catalog = session.catalog();
    Table named = catalog.table(catalog.library(arguments.schema()), arguments.table());
    Table table = catalog.target(named);
    List<Column> columns = chosen(arguments.columns(), table, catalog);
    Map<Column, Mask.Rule> masks = queries.maskedColumns(session, named);
    boolean ruled = queries.hidesRows(session, table);
    Statistics statistics = catalog.statistics(table);
    return new Subject(
        named,
        table,
        columns,
        masks,
        ruled,
        ruled ? null : statistics.ofTable().orElse(null),
        ruled || Boolean.TRUE.equals(arguments.compute()) ? List.of() : statistics.ofColumns());
  }

  private static List<Row> stored(
      List<Statistics.OfColumn> all, List<Column> columns, Map<Column, Mask.Rule> masks) {
    return columns.stream()
        .map(
            column ->
                Row.of(
                    column,
                    "stored",
                    all.stream().filter(one -> column.isNamed(one.column())).findFirst(),
                    masks.get(column),
                    null))
        .toList();
  }

  private record Scan(ProfileQuery query, Map<String, @Nullable Object> row) {}

  private Scan scan(ProfileQuery query, Call call) {
    try {
      return run(query, call);
    } catch (Failure failure) {
      if (!failure.mayBeInvalidNumber()) {
        throw failure;
      }
      Scan again = run(query.withBlanksAsNull(), call);
      call.warn(Column.BLANKS_READ_AS_NULL);
      return again;
    }
  }

  private Scan run(ProfileQuery query, Call call) {
    SubmittedSql sql = SubmittedSql.byServer(query.sql()).permitting(Permit.COUNT_MASKED);
    QueryResult result = queries.collect(call.session(), sql, 1);
    result.warnings().forEach(call::warn);
    return new Scan(query, result.json().get(0));
  }

  private static List<Column> chosen(
      @Nullable List<String> typed, Table table, VisibleCatalog catalog) {
    List<Column> all = catalog.columns(table);
    if (typed == null || typed.isEmpty()) {
      return all;
    }
    return typed.stream()
        .map(VisibleCatalog::catalogName)
        .map(name -> table.columnNamed(name, all))
        .distinct()
        .toList();
  }
}
