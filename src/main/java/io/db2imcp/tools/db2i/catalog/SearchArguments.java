package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.SearchText;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.session.VisibleSearch;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.db2i.business.FindData;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The arguments of a search across libraries. */
record SearchArguments(
    @Doc("Words that must all occur, in any order or case. CUST* finds a beginning, *LOG an end.")
        @Bounds(min = 1, max = Docs.NAME)
        String filter,
    @Doc("Search only this library. Default: every library that you may read.")
        @Bounds(max = Docs.NAME)
        @Nullable String schema,
    @Doc("Also search IBM's libraries, which start with Q or SYS. Default: false.")
        @Nullable Boolean includeSystem,
    @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
    @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
    implements Paging {
  private static final Page.Request FIRST = new Page.Request(0, 1);

  /** Finds one page of matches. */
  interface Finder<T> {
    Page<T> find(VisibleSearch scope, SearchText text, Page.Request page);
  }

  /**
   * The singular of the words stands in if they find nothing, and is suggested if it finds more.
   *
   * @param has whether a match has these words too, in the fields that the finder searches
   */
  <T> Page<T> search(Call call, Finder<T> finder, BiPredicate<T, SearchText> has) {
    SearchText text = SearchText.parse(filter);
    if (text.words().stream().allMatch(word -> word.pattern().matches("[%_]+"))) {
      throw Failure.badParams(
          "filter needs some text to look for: wildcards alone match everything.");
    }
    VisibleSearch scope = scope(call);
    SearchText singular = text.singular();
    return page(
        call,
        part -> {
          if (singular.equals(text)) {
            return finder.find(scope, text, part);
          }
          if (part.offset() > 0) {
            Page<T> found = finder.find(scope, text, part);
            return found.count() > 0 || finder.find(scope, text, FIRST).count() > 0
                ? found
                : standingIn(finder.find(scope, singular, part), text, call);
          }
          // The singular finds all that the plural does, so one search serves if it fits a page.
          Page<T> wide = finder.find(scope, singular, part);
          List<T> exact = wide.rows().stream().filter(row -> has.test(row, text)).toList();
          Page<T> found =
              wide.truncated() ? finder.find(scope, text, part) : new Page<>(exact, false);
          if (found.count() == 0) {
            return standingIn(wide, text, call);
          }
          if (!found.equals(wide)) {
            call.warn("These have %s. A search for %s finds more.".formatted(text, singular));
          }
          return found;
        });
  }

  private static <T> Page<T> standingIn(Page<T> near, SearchText text, Call call) {
    if (near.count() > 0) {
      call.warn("Nothing has %s. These have %s.".formatted(text, text.singular()));
    }
    return near;
  }

  /** What to try next, if the search found nothing. */
  @Nullable String hint(Page<?> found, Call call) {
    if (found.count() > 0 || (offset != null && offset > 0)) {
      return null;
    }
    return "Nothing matched. Try fewer words, or an abbreviation such as CUST or QTY."
        + (schema != null
            ? " Leave out schema to search other libraries."
            : Boolean.TRUE.equals(includeSystem) ? "" : " include_system adds IBM's libraries.")
        + (FindData.isOffered(call.granted())
            ? " find_data also knows abbreviations and synonyms."
            : "");
  }

  private VisibleSearch scope(Call call) {
    VisibleCatalog catalog = call.catalog();
    if (schema == null || schema.isBlank()) {
      return call.lists().search(null, Boolean.TRUE.equals(includeSystem));
    }
    String library = catalog.library(schema);
    catalog.missingLibrary(library).ifPresent(call::warn);
    return call.lists().search(library, true);
  }
}
