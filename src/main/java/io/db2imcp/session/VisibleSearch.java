package io.db2imcp.session;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Search;
import io.db2imcp.catalog.SearchText;
import io.db2imcp.catalog.Table;

/** A search for tables or columns, among the tables that the caller may see. */
public final class VisibleSearch {
  private final Search search;
  private final TableVisibility visibility;

  VisibleSearch(Search search, TableVisibility visibility) {
    this.search = search;
    this.visibility = visibility;
  }

  public Page<Table> tables(SearchText filter, Page.Request page) {
    return visibility.page(
        page, part -> search.tables(filter, part), rows -> visibility.keep(rows, table -> table));
  }

  public Page<Search.Hit> columns(SearchText filter, Page.Request page) {
    return visibility.page(
        page,
        part -> search.columns(filter, part),
        rows ->
            visibility.keepNamed(rows, hit -> new TableName(hit.library().name(), hit.table())));
  }
}
