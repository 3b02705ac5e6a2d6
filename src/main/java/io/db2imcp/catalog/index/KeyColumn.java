package io.db2imcp.catalog.index;

import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Spelling;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One part of a key. */
public record KeyColumn(String name, boolean descending) {
  private static final Pattern PART = Pattern.compile("(?:\"[^\"]*+\"|[^,\"])++");
  private static final Pattern ORDERED = Pattern.compile("(.*\\S)\\s+(ASC|DESC)", Pattern.DOTALL);

  /** From the catalog's lists, such as {@code CUSTNO, "Order, date" DESC}. */
  public static List<KeyColumn> parseList(String list) {
    return PART.matcher(list)
        .results()
        .map(part -> part.group().strip())
        .filter(part -> !part.isEmpty())
        .map(KeyColumn::parse)
        .toList();
  }

  private static KeyColumn parse(String part) {
    Matcher ordered = ORDERED.matcher(part);
    return ordered.matches()
        ? new KeyColumn(CatalogRows.undelimited(ordered.group(1)), ordered.group(2).equals("DESC"))
        : new KeyColumn(CatalogRows.undelimited(part), false);
  }

  /** As the system lists it. */
  public String label() {
    return Spelling.ofSystemName(name) + (descending ? " DESC" : "");
  }

  /** As in CREATE INDEX. */
  public String sql() {
    return Spelling.inSql(name) + (descending ? " DESC" : "");
  }
}
