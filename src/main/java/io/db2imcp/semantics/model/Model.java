package io.db2imcp.semantics.model;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Dimension;
import io.db2imcp.business.Metric;
import io.db2imcp.business.MetricModel;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.StatementRefusedException;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.date.FiscalYear;
import io.db2imcp.session.Session;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The metrics and dimensions as one caller has them on one system, for one call. Those that need a
 * library that the caller may not see do not exist here.
 */
public final class Model {
  private final Session session;
  private final Queries queries;
  private final MetricModel definitions;
  private final Tables tables;
  private final Relations relations;
  private final Paths paths;
  private final Map<List<Object>, Field> fields = new HashMap<>();

  /** Null unless this model is {@link #forListing}. */
  private final @Nullable Listing listing;

  private @Nullable List<Metric> metrics;
  private @Nullable List<Dimension> dimensions;

  /** What is left of the statements that a listing may send to have expressions checked. */
  private static final class Listing {
    private int checksLeft;

    Listing(int checks) {
      checksLeft = checks;
    }

    boolean takeCheck() {
      return checksLeft-- > 0;
    }
  }

  public Model(Session session, Queries queries) {
    this(session, queries, false, null);
  }

  /** A model of the same call, whose statements read a blank zoned field as null. */
  public Model withBlanksAsNull() {
    return new Model(session, queries, true, null);
  }

  private Model(Session session, Queries queries, boolean blanksAsNull, @Nullable Listing listing) {
    this.listing = listing;
    this.session = session;
    this.queries = queries;
    definitions = session.business().model();
    tables = new Tables(session, queries, blanksAsNull);
    relations = new Relations(session, tables);
    paths = new Paths(relations);
  }

  /**
   * A model of the same call, for listing what can be asked. It sends few statements however many
   * definitions there are, so it may list one that a question will find unusable.
   *
   * @param expressions how many computed dimensions Db2 is asked about, at a statement each
   */
  public Model forListing(int expressions) {
    Model model = new Model(session, queries, false, new Listing(expressions));
    model.relations.readAll();
    return model;
  }

  /**
   * Reads the tables of some metrics and dimensions, and those that they lead to, in a few
   * statements.
   */
  public void readAhead(List<Metric> aggregates, Set<String> dimensionNames) {
    relations.readAhead(
        Stream.concat(
                aggregates.stream().flatMap(metric -> Stream.ofNullable(metric.table())),
                definitions.dimensions().stream()
                    .filter(dimension -> dimensionNames.contains(dimension.name()))
                    .flatMap(dimension -> dimension.sources().stream())
                    .map(Dimension.Source::table))
            .toList());
  }

  /** The names, without libraries, of the tables that the rows of a table can be joined to. */
  public Set<String> namesInReach(ModelTable from) {
    return paths.ends(from).stream()
        .flatMap(table -> table.names().stream())
        .collect(Collectors.toSet());
  }

  /** Whether a failure is the fault of one definition, and not of a system in trouble. */
  public static boolean isAboutADefinition(Failure failure) {
    Db2Diagnosis db2 = failure.diagnosis();
    return db2 != null
        ? db2.isSyntaxOrAccessError()
        : failure.kind() == Failure.Kind.NOT_FOUND || failure instanceof StatementRefusedException;
  }

  public MetricModel definitions() {
    return definitions;
  }

  public FiscalYear fiscalYear() {
    return new FiscalYear(
        definitions.calendars().stream()
            .map(MetricModel.Calendar::fiscalYearStarts)
            .findFirst()
            .orElse(null));
  }

  public List<Metric> metrics() {
    if (metrics == null) {
      // Under tables or deny, this looks them all up together.
      session
          .catalog()
          .sight()
          .visible(definitions.tables().stream().filter(table -> !table.isView()).toList());
      metrics = definitions.metrics().stream().filter(this::sees).toList();
    }
    return metrics;
  }

  public List<Dimension> dimensions() {
    if (dimensions == null) {
      dimensions =
          definitions.dimensions().stream()
              .filter(dimension -> !sources(dimension).isEmpty())
              .toList();
    }
    return dimensions;
  }

  public Metric metric(String written) {
    return named("metric", written, metrics(), Metric::name);
  }

  public Dimension dimension(String written) {
    if (definitions.metric(written).filter(this::sees).isPresent()) {
      throw Refusals.bad(
          "%s is a metric, and by and where take dimensions. To test its values use having, and for its largest or smallest values use order_by and limit.",
          written);
    }
    return named("dimension", written, dimensions(), Dimension::name);
  }

  private static <T> T named(String kind, String written, List<T> all, Function<T, String> name) {
    return all.stream()
        .filter(candidate -> name.apply(candidate).equalsIgnoreCase(written.strip()))
        .findFirst()
        .orElseThrow(() -> Refusals.unknown(kind, written, all.stream().map(name).toList()));
  }

  private boolean sees(Metric metric) {
    return (metric.table() == null
            ? metric.operands().stream()
                .allMatch(name -> sees(definitions.metric(name).orElseThrow()))
            : tables.sees(metric.table()))
        && sees(metric.sql());
  }

  /** FILE.COLUMN names no library, so the tables that relations lead to tell where FILE is. */
  private boolean sees(SqlExpression sql) {
    return tables.sees(sql)
        && sql.columns().stream()
            .map(SqlExpression.ColumnUse::qualifiers)
            .filter(qualifiers -> !qualifiers.isEmpty())
            .allMatch(
                qualifiers -> {
                  List<TableName> meant =
                      qualifiers.size() > 1
                          ? List.of(new TableName(qualifiers.get(0), qualifiers.get(1)))
                          : relatedTables()
                              .filter(table -> table.name().equals(qualifiers.get(0)))
                              .toList();
                  return meant.isEmpty() || meant.stream().anyMatch(tables::sees);
                });
  }

  private Stream<TableName> relatedTables() {
    return session.business().annotations().stream()
        .flatMap(
            about ->
                Stream.concat(
                    Stream.of(about.table()),
                    about.relations().stream().map(Annotation.Relation::table)));
  }

  /** The places of a dimension that the caller may see. */
  public List<Dimension.Source> sources(Dimension dimension) {
    return dimension.sources().stream()
        .filter(
            source -> tables.sees(source.table()) && (source.sql() == null || sees(source.sql())))
        .toList();
  }

  /** The table whose rows a metric aggregates. Every column that the metric names is checked. */
  public ModelTable table(Metric aggregate) {
    String subject = "The metric " + aggregate.name();
    ModelTable table = tables.require(Objects.requireNonNull(aggregate.table()), subject);
    aggregate.sql().columns().forEach(use -> rows(table).value(use, aggregate.via(), subject));
    return table;
  }

  public ModelTable table(Dimension dimension, Dimension.Source source) {
    dimension
        .via()
        .forEach(
            (table, key) ->
                tables
                    .find(table)
                    .ifPresent(found -> found.column(key, "The via of " + dimension.name())));
    return tables.require(source.table(), "The dimension " + dimension.name());
  }

  public Optional<Annotation> annotation(Table table) {
    return tables.annotation(table);
  }

  /** A column's implied decimals, unless the table's own annotation is what declares them. */
  public int inheritedDecimals(ModelTable table, Column column) {
    return declaresDecoding(table, column)
        ? 0
        : table.annotation().map(about -> about.decimals(column)).orElse(0);
  }

  /** Whether the table's own annotation, and not one under it, says how a column is stored. */
  boolean declaresDecoding(ModelTable table, Column column) {
    return table.view() != null
        || session
            .business()
            .annotation(table.tables().get(0))
            .filter(own -> own.decodes(column))
            .isPresent();
  }

  /** The labels of a column that the caller has read. */
  public Labels labels(Table table, Column column) {
    return find(TableName.of(table))
        .map(found -> Labels.declared(this, found, column, found, column))
        .orElse(Labels.NONE);
  }

  Optional<ModelTable> find(TableName name) {
    return tables.find(name);
  }

  public RowSource rows(ModelTable table) {
    return new RowSource(this, table, new Uses());
  }

  public CommonTables commonTables() {
    return new CommonTables(definitions);
  }

  /** A dimension in one of its own tables. */
  public Field field(Dimension dimension, Dimension.Source source) {
    return field(dimension, source, table(dimension, source));
  }

  private Field field(Dimension dimension, Dimension.Source source, ModelTable table) {
    List<Object> key = List.of(dimension.name(), table);
    if (!fields.containsKey(key)) {
      fields.put(key, Field.of(this, dimension, source, table));
    }
    return Objects.requireNonNull(fields.get(key));
  }

  /** Every way in which the rows of a table get a value of a dimension. Only one is an answer. */
  public List<Field> reach(ModelTable from, Dimension dimension) {
    Map<ModelTable, Dimension.Source> places = new LinkedHashMap<>();
    for (Dimension.Source source : sources(dimension)) {
      tables.find(source.table()).ifPresent(table -> places.put(table, source));
    }
    // A logical file or an alias has the dimensions of its physical file, for the fields it shares.
    Function<ModelTable, Optional<Dimension.Source>> inherited =
        table ->
            sources(dimension).stream()
                .filter(
                    source ->
                        table.is(source.table())
                            && (source.column() == null
                                || table.findColumn(source.column()).isPresent()))
                .findFirst();
    inherited.apply(from).ifPresent(source -> places.putIfAbsent(from, source));
    List<List<Join>> found = paths.all(from, places::containsKey, dimension.via());
    if (found.isEmpty()) {
      found = paths.all(from, table -> inherited.apply(table).isPresent(), dimension.via());
    }
    return found.stream()
        .map(
            path -> {
              ModelTable end = path.isEmpty() ? from : path.get(path.size() - 1).to();
              Dimension.Source source =
                  Optional.ofNullable(places.get(end)).or(() -> inherited.apply(end)).orElseThrow();
              return field(dimension, source, end).through(path);
            })
        .toList();
  }

  /** Why {@link #reach} did not give exactly one way, as the end of a sentence. */
  public String whyNot(ModelTable from, Dimension dimension) {
    List<Field> ways = reach(from, dimension);
    if (!ways.isEmpty()) {
      return Paths.whySeveral(ways.stream().map(Field::path).toList(), dimension.name());
    }
    List<Dimension.Source> sources = sources(dimension);
    return paths.whyNone(from, table(dimension, sources.get(0)), !dimension.via().isEmpty())
        + (sources.size() > 1 ? " Nor is any other table of its columns reached." : "");
  }

  /** The joins to the table that qualifies a column in the operator's SQL. */
  List<Join> pathTo(
      List<String> qualifiers, ModelTable from, Map<TableName, String> via, String subject) {
    if (qualifiers.isEmpty() || from.isCalled(qualifiers)) {
      return List.of();
    }
    List<List<Join>> found = paths.all(from, table -> table.isCalled(qualifiers), via);
    if (found.isEmpty()) {
      // Under an allowlist, the name may be that of a hidden table.
      throw Refusals.unusable(
          subject,
          "it names a column of %s, but no many-to-one relation or foreign key leads there from %s."
              .formatted(
                  session.rights().hasAllowlist() ? "another table" : String.join(".", qualifiers),
                  from.name()));
    }
    if (found.size() > 1) {
      throw Refusals.unusable(subject, Paths.whySeveral(found, "it"));
    }
    return found.get(0);
  }

  /** The join to a column's labels. Empty if the code file is hidden or masked for the caller. */
  Optional<Join> toLabels(ModelTable from, Column column, Annotation.Lookup lookup) {
    return relations
        .toLabels(from, column, lookup)
        .filter(
            join ->
                Stream.of(lookup.key(), lookup.label())
                    .noneMatch(
                        name -> isMasked(join.to(), join.to().column(name, join.subject()))));
  }

  /** The guard refuses to group or test a masked column, so it is of no use to this caller. */
  boolean isMasked(ModelTable table, Column column) {
    if (!session.rights().mayHideValues() || (listing != null && !mayBeMasked(table, column))) {
      return false;
    }
    try {
      Optional<Table> target = table.target();
      if (target.isPresent()) {
        return queries.maskedColumns(session, target.get()).containsKey(column);
      }
      describe(table, rows -> Literals.name(column));
      return false;
    } catch (StatementRefusedException refused) {
      if (refused.kind() != Failure.Kind.MASKING) {
        throw refused;
      }
      return true;
    }
  }

  /** A physical file inherits no mask, so one must name the column. */
  private boolean mayBeMasked(ModelTable table, Column column) {
    return table.tables().size() != 1
        || !table.tables().get(0).kind().isTableOrPhysicalFile()
        || session.rights().masks().stream()
            .anyMatch(mask -> mask.matches(column) && mask.table().matches(table.tables().get(0)));
  }

  /** The type of a dimension's expression. */
  Column typeOf(ModelTable table, Function<RowSource, String> value) {
    if (listing == null || listing.takeCheck()) {
      return describe(table, value);
    }
    value.apply(rows(table)); // This still finds a column that is missing.
    return Column.UNKNOWN;
  }

  /**
   * The type of a value of a table's rows, as Db2 sees it. The guard checks that it may be grouped.
   */
  Column describe(ModelTable table, Function<RowSource, String> value) {
    return queries.describe(session, rows(table).distinct(value)).get(0);
  }

  /** Runs a small query with the caller's rights. */
  public List<List<@Nullable Object>> read(SubmittedSql query, int maxRows) {
    return queries.collect(session, query, maxRows).rows();
  }
}
