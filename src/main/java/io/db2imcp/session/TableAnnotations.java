package io.db2imcp.session;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The annotation that holds for a table which the caller may see. An alias or a logical file has
 * that of the file under it, for the fields that it shares, and its own comes first. Relations and
 * lookups may lead to hidden tables, so a tool shows it only through {@link VisibleAnnotations}.
 */
public final class TableAnnotations {
  private final Session session;

  TableAnnotations(Session session) {
    this.session = session;
  }

  public Optional<Annotation> of(Table table) {
    Business business = session.business();
    Optional<Annotation> own = business.annotation(table);
    if (business.annotations().isEmpty()) {
      return own;
    }
    Stream<Annotation> inherited =
        table.aliasTarget() != null
            ? dependencies().behindAliases(table).flatMap(this::of).stream()
            : physicalFiles(table).stream()
                .flatMap(
                    file ->
                        business
                            .annotation(file)
                            .map(about -> through(table, about, file))
                            .stream());
    return Stream.concat(own.stream(), inherited)
        .reduce(Annotation::over)
        .map(
            about ->
                about.withFiltersSeenWith(
                    session.catalog().sight().visible(about.readByFilters())));
  }

  /** The figures must be right even where the caller is given only the logical file. */
  private Annotation through(Table logical, Annotation about, Table physical) {
    List<Column> columns = session.unfilteredCatalog().columns(logical);
    Predicate<String> shown = name -> columns.stream().anyMatch(column -> column.isNamed(name));
    Annotation shared = about.forFields(shown);
    return session.catalog().sees(physical)
        ? shared
        : shared.anonymous(new TableName(logical.library().name(), logical.name()), shown);
  }

  /** The files under a logical file, hidden ones too. None where the system does not tell. */
  public List<Table> physicalFiles(Table table) {
    return physicalFiles(List.of(table));
  }

  /** The same for many tables, in a few statements. */
  public List<Table> physicalFiles(Collection<Table> tables) {
    List<Table> logical =
        tables.stream().filter(table -> table.kind() == TableKind.LOGICAL_FILE).toList();
    try {
      dependencies().readAhead(logical);
      return logical.stream()
          .flatMap(file -> Dependencies.tablesAmong(dependencies().of(file)))
          .toList();
    } catch (Failure failure) {
      Db2Diagnosis db2 = failure.diagnosis();
      if (db2 == null || !db2.sqlstate().startsWith("42")) {
        throw failure;
      }
      return List.of();
    }
  }

  private Dependencies dependencies() {
    return new Dependencies(session.unfilteredCatalog(), List.of());
  }
}
