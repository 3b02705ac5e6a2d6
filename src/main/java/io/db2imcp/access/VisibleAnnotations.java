package io.db2imcp.access;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one decision on which annotations a caller is shown. The annotation of a hidden table is left
 * out, and so is any relation or lookup that leads into one. Only metrics can use the views of the
 * YAML, so what leads to a view is left out too.
 */
public record VisibleAnnotations(Business business, Sight sight) {

  /** In the order written. */
  public List<Annotation> all() {
    return visible(business.annotations());
  }

  public Optional<Annotation> of(Table table) {
    return of(table.library(), table.name(), table.systemName());
  }

  public Optional<Annotation> of(Library library, String table, String systemTable) {
    return visible(
            business.annotations().stream()
                .filter(annotation -> library.isNamed(annotation.table().library()))
                .filter(
                    annotation -> List.of(table, systemTable).contains(annotation.table().name()))
                .toList())
        .stream()
        .findFirst();
  }

  /** Without the relations and lookups that lead to hidden tables. */
  public Optional<Annotation> shown(Annotation annotation) {
    return visible(List.of(annotation)).stream().findFirst();
  }

  public @Nullable String description(Table table) {
    return of(table).map(Annotation::description).orElse(null);
  }

  private List<Annotation> visible(List<Annotation> annotations) {
    Set<TableName> seen =
        sight.visible(
            annotations.stream()
                .flatMap(VisibleAnnotations::tablesOf)
                .filter(table -> !table.isView())
                .toList());
    return annotations.stream()
        .filter(annotation -> seen.contains(annotation.table()))
        .map(annotation -> withVisibleRelations(annotation, seen))
        .toList();
  }

  private static Stream<TableName> tablesOf(Annotation annotation) {
    return Stream.of(
            Stream.of(annotation.table()),
            annotation.readByFilters().stream(),
            annotation.lookups().values().stream()
                .flatMap(lookup -> Stream.ofNullable(lookup.where()))
                .flatMap(where -> where.qualifiedTables().stream()),
            annotation.relations().stream().map(Annotation.Relation::table),
            annotation.lookups().values().stream().map(Annotation.Lookup::table))
        .flatMap(Function.identity());
  }

  private Annotation withVisibleRelations(Annotation annotation, Set<TableName> seen) {
    Map<String, Annotation.Lookup> lookups = new LinkedHashMap<>(annotation.lookups());
    lookups
        .values()
        .removeIf(
            lookup ->
                !seen.contains(lookup.table())
                    || (lookup.where() != null
                        && !(lookup.where().libraries().stream().allMatch(sight::sees)
                            && seen.containsAll(lookup.where().qualifiedTables()))));
    return new Annotation(
        annotation.table(),
        annotation.entity(),
        annotation.description(),
        annotation.columns(),
        annotation.formats(),
        annotation.codes(),
        annotation.decimals(),
        lookups,
        annotation.relations().stream()
            .filter(relation -> seen.contains(relation.table()))
            .toList(),
        annotation.filters().stream().map(filter -> filter.seenWith(seen)).toList(),
        annotation.origin());
  }
}
