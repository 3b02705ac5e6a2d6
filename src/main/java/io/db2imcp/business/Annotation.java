package io.db2imcp.business;

import io.db2imcp.catalog.Column;
import io.db2imcp.sql.Lexer;
import io.db2imcp.sql.Names;
import io.db2imcp.sql.NotReadOnlyException;
import io.db2imcp.sql.SqlSyntaxException;
import io.db2imcp.sql.Token;
import io.db2imcp.sql.parser.QueryParser;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table means to the business.
 *
 * @param columns descriptions by long or system name, in the order written
 * @param formats of the columns that keep a date in digits
 * @param codes for each coded column, the label of each code
 * @param decimals for each column with implied decimals, how many it has
 * @param lookups for each column whose labels are in a code file, where they are
 */
public record Annotation(
    TableName table,
    @Nullable String entity,
    @Nullable String description,
    Map<String, String> columns,
    Map<String, DateFormat> formats,
    Map<String, Map<String, String>> codes,
    Map<String, Integer> decimals,
    Map<String, Lookup> lookups,
    List<Relation> relations,
    List<Filter> filters,
    Origin origin) {

  /**
   * A join that need not be a foreign key.
   *
   * @param join this table's columns to the other's
   */
  public record Relation(
      TableName table,
      Map<String, String> join,
      @Nullable String cardinality,
      @Nullable String description) {}

  /**
   * A condition that most questions about the table need, such as "not deleted".
   *
   * @param reads the tables that its subqueries name with their libraries
   * @param isAdvice whether the server only warns of it, and never applies it
   */
  public record Filter(
      String sql,
      List<String> columns,
      @Nullable String reason,
      List<TableName> reads,
      boolean isAdvice) {
    /** A statement that gives a table this correlation name leaves out its filters on purpose. */
    public static final String UNFILTERED = "unfiltered";

    private static final String WITHHELD = "(withheld: it reads a table that you may not see)";

    /** Stands for a filter of a hidden table, on a field that its logical file or view lacks. */
    public static final Filter OF_HIDDEN_FIELD = withheld(List.of());

    public Filter(String sql, List<String> columns, @Nullable String reason) {
      this(sql, columns, reason, tablesIn(sql), false);
    }

    /** None where the filter, which is free text, is not SQL. */
    private static List<TableName> tablesIn(String sql) {
      try {
        return SqlExpression.qualifiedTables(QueryParser.parse("SELECT 1 FROM T WHERE " + sql));
      } catch (SqlSyntaxException | NotReadOnlyException e) {
        return List.of();
      }
    }

    /** The caller must still learn that the table has a filter, or their figures would mislead. */
    public Filter seenWith(Set<TableName> visible) {
      return visible.containsAll(reads)
          ? this
          : new Filter(WITHHELD, columns, null, List.of(), isAdvice);
    }

    /** Advice that tells only which columns are tested. */
    public static Filter withheld(List<String> tested) {
      return new Filter(WITHHELD, tested, null, List.of(), true);
    }

    public boolean isWithheld() {
      return sql.equals(WITHHELD);
    }

    /** The same condition, where its table goes by another name. */
    Filter renamed(TableName from, TableName to) {
      // Inside a subquery on the table itself, its name may mean the subquery's own rows.
      if (reads.stream().anyMatch(read -> read.name().equals(from.name()))) {
        return this;
      }
      StringBuilder text = new StringBuilder(sql);
      try {
        List<Token> tokens = Lexer.tokens(sql);
        for (int at = tokens.size() - 2; at >= 0; at--) {
          Token token = tokens.get(at);
          if (token.isName()
              && token.name().equals(from.name())
              && tokens.get(at + 1).is(".")
              && (at == 0 || !tokens.get(at - 1).is("."))) {
            text.replace(token.offset(), token.end(), Names.quote(to.name()));
          }
        }
      } catch (SqlSyntaxException prose) {
        return this;
      }
      return new Filter(text.toString(), columns, reason, reads, isAdvice);
    }
  }

  /**
   * The code file that labels a column.
   *
   * @param where picks one list from a file that holds many; null if the file holds one
   */
  public record Lookup(TableName table, String key, String label, @Nullable SqlExpression where) {}

  /**
   * This annotation as it holds for a logical file that shows some of the table's fields. Its
   * filters are all kept, since the rows that they exclude show through the logical file too.
   */
  public Annotation forFields(Predicate<String> shown) {
    return new Annotation(
        table,
        entity,
        description,
        only(columns, shown),
        only(formats, shown),
        only(codes, shown),
        only(decimals, shown),
        only(lookups, shown),
        relations.stream()
            .filter(relation -> relation.join().keySet().stream().allMatch(shown))
            .toList(),
        filters,
        origin);
  }

  /** The tables that its filters read. */
  public List<TableName> readByFilters() {
    return filters.stream().flatMap(filter -> filter.reads().stream()).toList();
  }

  /** This annotation, with each filter withheld that reads a table other than these. */
  public Annotation withFiltersSeenWith(Set<TableName> visible) {
    return new Annotation(
        table,
        entity,
        description,
        columns,
        formats,
        codes,
        decimals,
        lookups,
        relations,
        filters.stream().map(filter -> filter.seenWith(visible)).toList(),
        origin);
  }

  /** What it says of the fields alone, under another table's name. */
  public Annotation anonymous(TableName other, Predicate<String> shown) {
    return new Annotation(
        other,
        null,
        null,
        columns,
        formats,
        codes,
        decimals,
        lookups,
        List.of(),
        filters.stream()
            .map(
                filter ->
                    filter.columns().stream().allMatch(shown)
                        ? filter.renamed(table, other)
                        : Filter.OF_HIDDEN_FIELD)
            .distinct()
            .toList(),
        origin);
  }

  /**
   * This annotation, with the other's wherever this one says nothing. A filter takes the place only
   * of those that test one of its columns.
   */
  public Annotation over(Annotation base) {
    Predicate<String> undecoded =
        column ->
            Stream.of(formats, codes, decimals, lookups)
                .noneMatch(decoding -> decoding.containsKey(column));
    // A filter may qualify its columns with the name of the table that it was written for.
    TableName named = filters.isEmpty() && !base.filters.isEmpty() ? base.table : table;
    Stream<Filter> inherited =
        base.filters.stream()
            .filter(
                filter ->
                    filters.stream()
                        .allMatch(own -> Collections.disjoint(own.columns(), filter.columns())))
            .map(
                filter ->
                    named.name().equals(base.table.name())
                        ? filter
                        : filter.renamed(base.table, named));
    return new Annotation(
        named,
        entity == null ? base.entity : entity,
        description == null ? base.description : description,
        merged(base.columns, columns),
        merged(only(base.formats, undecoded), formats),
        merged(only(base.codes, undecoded), codes),
        merged(only(base.decimals, undecoded), decimals),
        merged(only(base.lookups, undecoded), lookups),
        Stream.concat(relations.stream(), base.relations.stream()).distinct().toList(),
        Stream.concat(filters.stream(), inherited).toList(),
        origin);
  }

  private static <T> Map<String, T> only(Map<String, T> byColumn, Predicate<String> wanted) {
    Map<String, T> kept = new LinkedHashMap<>(byColumn);
    kept.keySet().removeIf(wanted.negate());
    return kept;
  }

  private static <T> Map<String, T> merged(Map<String, T> base, Map<String, T> own) {
    Map<String, T> both = new LinkedHashMap<>(base);
    both.putAll(own);
    return both;
  }

  /** Whether it says how a column's values are stored, if only that they have no decimals. */
  public boolean decodes(Column column) {
    return Stream.of(formats, codes, decimals, lookups)
        .anyMatch(decoding -> decoding.keySet().stream().anyMatch(column::isNamed));
  }

  /** Zero for a column that holds its true value. */
  public int decimals(Column column) {
    return decimals.getOrDefault(column.name(), decimals.getOrDefault(column.systemName(), 0));
  }

  public @Nullable Lookup lookup(Column column) {
    return lookups.getOrDefault(column.name(), lookups.get(column.systemName()));
  }

  public @Nullable String describe(Column column) {
    return columns.getOrDefault(column.name(), columns.get(column.systemName()));
  }

  public @Nullable DateFormat format(Column column) {
    return formats.getOrDefault(column.name(), formats.get(column.systemName()));
  }

  /** Empty for a column that holds no codes. */
  public Map<String, String> labels(Column column) {
    return codes.getOrDefault(column.name(), codes.getOrDefault(column.systemName(), Map.of()));
  }
}
