package io.db2imcp.guard;

import io.db2imcp.business.Mask;
import io.db2imcp.business.TableName;
import io.db2imcp.business.Wildcards;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Search;
import io.db2imcp.catalog.SearchText;
import io.db2imcp.catalog.Table;
import io.db2imcp.config.LibrarySet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What the patterns of masks and denials match on a system now. Only reports need to know. */
record PatternMatches(Catalog catalog) {
  private static final int PAGE = 20_000;

  private record TablesLike(LibrarySet libraries, String name) {}

  private record ColumnsLike(LibrarySet libraries, String name) {}

  /**
   * @param searched where to look if the pattern's library is a pattern too
   */
  List<Table> tables(TableName pattern, LibrarySet searched) {
    // One read of a named library serves all its patterns.
    TablesLike question =
        Wildcards.isPattern(pattern.library())
            ? new TablesLike(searched, pattern.name())
            : new TablesLike(LibrarySet.only(List.of(pattern.library())), "*");
    Search search = new Search(catalog, question.libraries(), true);
    return catalog
        .remembered(
            question, () -> Page.all(PAGE, page -> search.tables(like(question.name()), page)))
        .stream()
        .filter(pattern::matches)
        .toList();
  }

  /** Whether any of the tables, none of which is an alias, has a column that the mask covers. */
  boolean coversAColumn(Mask mask, List<Table> tables) {
    ColumnsLike question =
        new ColumnsLike(
            LibrarySet.only(
                tables.stream().map(table -> table.library().name()).distinct().toList()),
            mask.column());
    Search search = new Search(catalog, question.libraries(), true);
    Set<TableName> names = tables.stream().map(TableName::of).collect(Collectors.toSet());
    return catalog
        .remembered(
            question, () -> Page.all(PAGE, page -> search.columns(like(mask.column()), page)))
        .stream()
        .anyMatch(
            hit ->
                mask.matches(hit.column())
                    && names.contains(new TableName(hit.library().name(), hit.table())));
  }

  /** It finds more than the pattern matches, since a search also looks at texts. */
  private static SearchText like(String pattern) {
    return SearchText.parse(pattern.replace('*', '%'));
  }
}
