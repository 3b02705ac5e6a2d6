package io.db2imcp.semantics.model;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.SqlExpression;
import io.db2imcp.business.TableName;
import io.db2imcp.business.YamlView;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.failure.Failure;
import io.db2imcp.sql.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view of the YAML that the caller may see, with what the business says of it.
 *
 * @param tables the table as it is named, then those whose rows it shows; none for a view
 * @param blanksAsNull whether its zoned fields are tested for blanks, which keeps Db2 from using an
 *     index on them
 * @param viewReading gives the text that a statement has for its view, and for those under that
 */
public record ModelTable(
    String name,
    List<Table> tables,
    @Nullable YamlView view,
    List<Column> columns,
    Optional<Annotation> annotation,
    boolean blanksAsNull,
    UnaryOperator<YamlView> viewReading) {

  /** The SQL for the stored value of one of its columns. */
  public String read(Column column) {
    String name = Literals.name(column);
    return blanksAsNull ? column.unlessBlank(name) : name;
  }

  /** Whether a definition about the named table is about this one. */
  boolean is(TableName other) {
    return other.isView()
        ? view != null && name.equals(other.name())
        : tables.stream().anyMatch(other::names);
  }

  /** Each name, without a library, by which a definition can be about this table. */
  public List<String> names() {
    return view != null
        ? List.of(name)
        : tables.stream()
            .flatMap(table -> Stream.of(table.name(), table.systemName()))
            .distinct()
            .toList();
  }

  /** Whether {@code QUALIFIER.COLUMN} can mean a column of this table. */
  boolean isCalled(List<String> qualifiers) {
    String last = qualifiers.get(qualifiers.size() - 1);
    if (qualifiers.size() > 1) {
      return is(new TableName(qualifiers.get(0), last));
    }
    return view != null
        ? name.equals(last)
        : tables.stream().anyMatch(table -> table.isNamed(last));
  }

  /** The table that has the columns and the keys, which an alias does not. Empty for a view. */
  Optional<Table> target() {
    return tables.stream().filter(table -> table.aliasTarget() == null).findFirst();
  }

  public Optional<Column> findColumn(String wanted) {
    return columns.stream().filter(column -> column.isNamed(wanted)).findFirst();
  }

  /**
   * @param subject the definition that names the column
   */
  Column column(String wanted, String subject) {
    return findColumn(wanted)
        .orElseThrow(
            () ->
                Failure.notFound(
                    NearNames.advising(
                        "%s names the column %s, which %s lacks.".formatted(subject, wanted, name),
                        wanted,
                        columns.stream().map(Column::name).toList())));
  }

  /** The table whose keys hold for these rows: itself, or the one file under a logical file. */
  Optional<Table> keyHolder() {
    List<Table> real = tables.stream().filter(table -> table.aliasTarget() == null).toList();
    return real.size() == 2 ? Optional.of(real.get(1)) : target();
  }

  /** The inherited filters that cannot apply, as when a logical file lacks their field. */
  public List<Annotation.Filter> unusableFilters() {
    return annotation.map(Annotation::filters).orElse(List.of()).stream()
        .filter(
            filter ->
                filter.isAdvice()
                    || (isLogicalFile()
                        && !filter.columns().stream()
                            .allMatch(name -> findColumn(name).isPresent())))
        .toList();
  }

  public boolean isLogicalFile() {
    return target().filter(table -> table.kind() == TableKind.LOGICAL_FILE).isPresent();
  }

  /** The conditions that its rows must meet to count. */
  public List<String> filters() {
    return conditions().stream().map(this::read).toList();
  }

  /** Its filters as the operator wrote them. */
  public List<SqlExpression> conditions() {
    List<Annotation.Filter> usable =
        annotation.map(Annotation::filters).orElse(List.of()).stream()
            .filter(filter -> !unusableFilters().contains(filter))
            .toList();
    if (usable.stream().anyMatch(Annotation.Filter::isWithheld)) {
      throw Refusals.unusable(
          "The table " + name, "its filter needs a table that you may not see.");
    }
    Function<String, RuntimeException> error =
        cause -> new Failure(Failure.Kind.OTHER, "A filter of " + name + " " + cause);
    return usable.stream().map(filter -> SqlExpression.condition(filter.sql(), error)).toList();
  }

  /** In a subquery, a name may be another table's column, so such a condition stays as it is. */
  private String read(SqlExpression condition) {
    if (!blanksAsNull || SqlExpression.all(condition.parts()).anyMatch(part -> part.is("SELECT"))) {
      return condition.sql();
    }
    return condition
        .readingBytes()
        .with(
            use ->
                own(use)
                    .map(
                        column ->
                            use.reading() == SqlExpression.Reading.BYTES
                                ? Literals.bytes(column)
                                : read(column))
                    .orElseGet(() -> use.written(Names::quote)));
  }

  private Optional<Column> own(SqlExpression.ColumnUse use) {
    return findColumn(use.name())
        .filter(
            column -> !use.asDate() && (use.qualifiers().isEmpty() || isCalled(use.qualifiers())));
  }

  /** Its own name, by which the operator's conditions may qualify a column. */
  public String correlation() {
    return Names.quote(
        view != null
            ? name
            : annotation.map(about -> about.table().name()).orElse(tables.get(0).name()));
  }

  /** How a FROM clause names it. */
  public String reference(CommonTables common) {
    return view != null ? common.include(view, viewReading) : Literals.name(tables.get(0));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ModelTable table && name.equals(table.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
