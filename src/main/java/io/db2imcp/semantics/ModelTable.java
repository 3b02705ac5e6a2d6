package io.db2imcp.semantics;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Formula;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.Session;
import io.db2imcp.sql.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A table that the caller may see, with what the business says of it.
 *
 * @param named as statements name it, which for one member of a file is an alias
 * @param table the same, or the alias's target
 */
record ModelTable(Table named, Table table, List<Column> columns, Optional<Annotation> annotation) {
  /** Empty if it does not exist, or is hidden from the caller. */
  static Optional<ModelTable> find(TableName name, Session session) {
    if (!session.catalog().sees(name.library())) {
      return Optional.empty();
    }
    return session
        .unfilteredCatalog()
        .table(name.library(), name.name())
        .filter(
            named ->
                named.aliasTarget() == null
                    || session.catalog().sees(named.aliasTarget().library()))
        .map(named -> of(named, session));
  }

  /**
   * @param subject the definition that names the table
   */
  static ModelTable require(TableName name, String subject, Session session) {
    return find(name, session)
        .or(() -> find(name, session.fresh()))
        .orElseThrow(
            () ->
                Failure.notFound(
                    subject
                        + " is unusable. "
                        + session.catalog().noSuchTable(name.library(), name.name())));
  }

  private static ModelTable of(Table named, Session session) {
    Table table = session.catalog().target(named);
    return new ModelTable(
        named,
        table,
        session.unfilteredCatalog().columns(table),
        session
            .catalog()
            .annotations()
            .of(named)
            .or(() -> session.catalog().annotations().of(table)));
  }

  String name() {
    return named.qualifiedName();
  }

  boolean is(TableName name) {
    return name.names(named) || name.names(table);
  }

  Optional<Column> findColumn(String name) {
    return columns.stream().filter(column -> column.isNamed(name)).findFirst();
  }

  Column column(String name, String subject) {
    return findColumn(name).orElseThrow(() -> noSuchColumn(name, subject));
  }

  private Failure noSuchColumn(String name, String subject) {
    String lacks = "%s names the column %s, which %s lacks.".formatted(subject, name, name());
    return Failure.notFound(
        NearNames.advising(lacks, name, columns.stream().map(Column::name).toList()));
  }

  /** The conditions that its rows must meet to count. */
  List<String> filters() {
    Function<String, RuntimeException> error =
        cause -> new Failure(Failure.Kind.OTHER, "A filter of " + name() + " " + cause);
    return annotation.map(Annotation::filters).orElse(List.of()).stream()
        .map(filter -> Formula.condition(filter.sql(), error).sql())
        .toList();
  }

  /** Its own name, by which the operator's SQL may qualify a column. */
  String correlation() {
    return Names.quote(annotation.map(about -> about.table().name()).orElse(named.name()));
  }

  String inFrom() {
    return Literals.name(named) + " AS " + correlation();
  }
}
