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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one decision on which annotations a caller is shown. The annotation of a hidden library is
 * left out, and so is any relation or lookup that leads into one. Only metrics can use the views of
 * the YAML, so what leads to a view is left out too.
 */
public record VisibleAnnotations(Business business, Predicate<String> seesLibrary) {

  /** In the order written. */
  public List<Annotation> all() {
    return business.annotations().stream()
        .filter(annotation -> seesLibrary.test(annotation.table().library()))
        .map(this::withVisibleRelations)
        .toList();
  }

  public Optional<Annotation> of(Table table) {
    return of(table.library(), table.name(), table.systemName());
  }

  public Optional<Annotation> of(Library library, String table, String systemTable) {
    return business.annotations().stream()
        .filter(annotation -> library.isNamed(annotation.table().library()))
        .filter(annotation -> List.of(table, systemTable).contains(annotation.table().name()))
        .filter(annotation -> seesLibrary.test(annotation.table().library()))
        .findFirst()
        .map(this::withVisibleRelations);
  }

  public @Nullable String description(Table table) {
    return of(table).map(Annotation::description).orElse(null);
  }

  private boolean sees(TableName table) {
    return !table.isView() && seesLibrary.test(table.library());
  }

  private Annotation withVisibleRelations(Annotation annotation) {
    Map<String, Annotation.Lookup> lookups = new LinkedHashMap<>(annotation.lookups());
    lookups
        .values()
        .removeIf(
            lookup ->
                !sees(lookup.table())
                    || (lookup.where() != null
                        && !lookup.where().libraries().stream().allMatch(seesLibrary)));
    return new Annotation(
        annotation.table(),
        annotation.entity(),
        annotation.description(),
        annotation.columns(),
        annotation.formats(),
        annotation.codes(),
        annotation.decimals(),
        lookups,
        annotation.relations().stream().filter(relation -> sees(relation.table())).toList(),
        annotation.filters(),
        annotation.origin());
  }
}
