package io.db2imcp.semantics.draft;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.PersonalColumns;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * All that is guessed about one table. It keeps none of the sampled rows, so that a whole library
 * fits in memory.
 */
final class TableDraft {
  private static final Pattern SAYS_MASTER = Words.anyOf("MASTER");
  private static final Pattern SAYS_EVENTS =
      Words.anyOf(
          "ORDERS?|INVOICES?|LEDGER|HISTORY|TRANSACTIONS?|MOVEMENTS?|PAYMENTS?|JOURNAL|DETAILS?|LINES|HEADERS?");

  final Table table;

  /** Each set of columns that no two rows share. */
  final List<List<Column>> keys;

  /** What the reviewer should know, besides the guesses. */
  final List<String> notes = new ArrayList<>();

  final Map<Column, PersonalColumns.Finding> personal = new LinkedHashMap<>();
  final Map<Column, Guess<List<DateFormat>>> formats = new LinkedHashMap<>();
  final List<Guess<SplitDate>> splitDates = new ArrayList<>();

  /** Columns of a date type, and those with one sure format. */
  final List<Column> dates = new ArrayList<>();

  final Map<Column, Guess<Map<String, String>>> codes = new LinkedHashMap<>();
  final Map<Column, Guess<CodeFile.CodeList>> lookups = new LinkedHashMap<>();
  final Map<Column, Guess<String>> filters = new LinkedHashMap<>();
  final List<Guess<Link>> links = new ArrayList<>();
  final List<Measure> measures = new ArrayList<>();
  final Map<Column, Guess<Integer>> decimals = new LinkedHashMap<>();
  final List<Column> currencies = new ArrayList<>();
  final List<Column> units = new ArrayList<>();
  final List<Column> statuses = new ArrayList<>();
  final List<Column> categories = new ArrayList<>();

  /** The columns that may be named in a definition. */
  final List<Column> columns = new ArrayList<>();

  private boolean hasForeignAmounts;

  TableDraft(Table table, List<List<Column>> keys) {
    this.table = table;
    this.keys = keys;
  }

  /** What the catalog alone shows, which holds even for a file whose rows cannot be read. */
  void readCatalog(RowReader reader) {
    Set<Column> masked = reader.masked(table);
    if (!masked.isEmpty()) {
      notes.add(
          "Masked, and so not read: "
              + masked.stream().map(Column::name).sorted().collect(Collectors.joining(", "))
              + ".");
    }
    for (Column column : reader.session().unfilteredCatalog().columns(table)) {
      if (!masked.contains(column)) {
        PersonalColumns.of(column).ifPresent(finding -> personal.put(column, finding));
      }
    }
    columns.addAll(reader.readable(table));
  }

  /** Each column gets one meaning, the first of: date, figure, currency, code. */
  void readRows(Sample sample, JoinGuesser joins, List<CodeFile> codeFiles) {
    links.addAll(joins.guess(sample, notes::add));
    formats.putAll(DateGuesser.guess(sample));
    splitDates.addAll(SplitDate.in(sample));
    for (Column column : columns) {
      Guess<List<DateFormat>> format = formats.get(column);
      Storage storage = Storage.of(column);
      if (format != null
          ? format.value().size() == 1
          : storage == Storage.DATE || storage == Storage.TIMESTAMP) {
        dates.add(column);
      } else if (format == null && sample.values().containsKey(column) && !isPartOfDate(column)) {
        classify(column, sample, codeFiles);
      }
    }
    measures.forEach(
        measure ->
            measure.decimals(measures).ifPresent(guess -> decimals.put(measure.column(), guess)));
  }

  private void classify(Column column, Sample sample, List<CodeFile> codeFiles) {
    Optional<Measure> measure =
        Measure.of(column).filter(found -> !isKey(column) && !joins(column));
    if (measure.isPresent()) {
      hasForeignAmounts |= measure.get().isForeign();
      if (!sample.filled(column).isEmpty()) {
        measures.add(measure.get());
      }
    } else if (Sample.isWhole(column) && ColumnRoles.isCurrency(column, sample)) {
      currencies.add(column);
    } else if (Sample.isWhole(column)) {
      CodeGuesser.codes(column, sample).ifPresent(guess -> codes.put(column, guess));

      if (!codes.containsKey(column) && !joins(column) && !keys.contains(List.of(column))) {
        CodeFile.lookup(codeFiles, column, sample, notes::add)
            .ifPresent(guess -> lookups.put(column, guess));
      }
      CodeGuesser.filter(column, statusLabels(column), sample)
          .ifPresent(guess -> filters.put(column, guess));
      if (ColumnRoles.isUnit(column)) {
        units.add(column);
      } else if (ColumnRoles.isStatus(column) && !DateGuesser.saysDate(column)) {
        statuses.add(column);
      } else if (codes.containsKey(column)
          || lookups.containsKey(column)
          || ColumnRoles.isCategory(column, sample)) {
        categories.add(column);
      }
    }
  }

  /** A code file's "Cancelled" marks a dead row only in a status, and not in a reason code. */
  private Map<String, String> statusLabels(Column column) {
    return Optional.ofNullable(lookups.get(column))
        .filter(lookup -> ColumnRoles.isStatus(column))
        .map(lookup -> lookup.value().labels())
        .or(() -> Optional.ofNullable(codes.get(column)).map(Guess::value))
        .orElse(Map.of());
  }

  private boolean isPartOfDate(Column column) {
    return splitDates.stream().anyMatch(date -> date.value().weights().containsKey(column));
  }

  boolean isKey(Column column) {
    return keys.stream().anyMatch(key -> key.contains(column));
  }

  boolean joins(Column column) {
    return links.stream().anyMatch(link -> link.value().columns().containsKey(column));
  }

  /** Such a column counts even if it is zero in the sample, since it tells what the others are. */
  boolean hasForeignAmounts() {
    return hasForeignAmounts;
  }

  Optional<Column> label() {
    return columns.stream().filter(ColumnRoles::isLabel).findFirst();
  }

  /** Whether its rows are things, such as customers, and not events, such as orders. */
  boolean isMaster() {
    Words words = Words.of(table);
    boolean namesThings =
        label().isPresent()
            && !keys.isEmpty()
            && keys.stream().flatMap(List::stream).noneMatch(dates::contains);
    return !words.say(SAYS_EVENTS) && (words.say(SAYS_MASTER) || namesThings);
  }
}
