package io.db2imcp.semantics.draft;

import io.db2imcp.business.Metric;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proposes and writes the metrics of one table. What must not be added gets no sum, or one that the
 * planner refuses to add. Whatever else could make a figure wrong is in its description, which
 * becomes a warning on each answer until the reviewer removes it.
 */
record MetricWriter(
    TableDraft draft,
    Routes routes,
    DimensionWriter dimensions,
    DefinitionNames names,
    YamlText yaml) {
  private static final int MOST_SUMS = 8;
  private static final Pattern SAYS_SNAPSHOT =
      Words.anyOf("BALANCES?|SNAPSHOTS?|(MONTH|PERIOD|YEAR|WEEK) END");
  private static final Pattern SAYS_FLOW =
      Words.anyOf("SOLD|SALES|ISSUED|RECEIVED|MOVED|DEBITS?|CREDITS?|POSTINGS?");
  private static final Pattern SAYS_PERIOD = Words.anyOf("YEAR|PERIOD|MONTH|WEEK|DATE");
  private static final Pattern SAYS_EVENT =
      Words.anyOf("SEQ\\w*|LINE|TIME|TRANSACTION|DOCUMENT|ENTRY|INVOICE|ORDER");

  /** What a metric has besides its SQL. */
  private static final class Terms {
    final List<String> doubts = new ArrayList<>();
    final List<String> onlyBy = new ArrayList<>();
    @Nullable String balance;
  }

  void write() {
    write(names.of(draft.table, "count"), "COUNT(*)", "The number of rows", new Terms());
    List<String> left = new ArrayList<>();
    int sums = 0;
    for (Measure measure : draft.measures) {
      Terms terms = new Terms();
      if (sums < MOST_SUMS && canAdd(measure, terms)) {
        sums++;
        qualify(measure, terms);
        String title = Words.of(measure.column()).title();
        write(
            names.of(draft.table, title),
            "SUM(" + sql(measure) + ")",
            "The sum of \"" + title + "\"",
            terms);
      } else {
        left.add(measure.column().name());
      }
    }
    writeValue();
    if (!left.isEmpty()) {
      yaml.comment(
          1,
          "No sum of %s in %s: a price, a rate or a running balance does not add up, and a table gets %d sums at most."
              .formatted(String.join(", ", left), draft.table.qualifiedName(), MOST_SUMS));
    }
  }

  /** Lines that have a quantity and a price, but no amount. */
  private void writeValue() {
    Optional<Measure> quantity = first(Measure.Kind.QUANTITY).filter(found -> !isBalance(found));
    Optional<Measure> price = first(Measure.Kind.PRICE);
    if (draft.isMaster()
        || first(Measure.Kind.AMOUNT).isPresent()
        || quantity.isEmpty()
        || price.isEmpty()) {
      return;
    }
    Terms terms = new Terms();
    terms.doubts.add("It takes the price to be for one unit, and deducts no discount.");
    scale(quantity.get(), terms);
    qualify(price.get(), terms);
    write(
        names.of(draft.table, "value"),
        "SUM(%s * %s)".formatted(sql(quantity.get()), sql(price.get())),
        "The sum of \"%s\" times \"%s\""
            .formatted(
                Words.of(quantity.get().column()).title(), Words.of(price.get().column()).title()),
        terms);
  }

  private Optional<Measure> first(Measure.Kind kind) {
    return draft.measures.stream().filter(measure -> measure.kind() == kind).findFirst();
  }

  private static String sql(Measure measure) {
    return Spelling.inSql(measure.column().name());
  }

  private boolean isBalance(Measure measure) {
    return measure.isBalance()
        || (Words.of(draft.table).say(SAYS_SNAPSHOT) && !Words.of(measure.column()).say(SAYS_FLOW));
  }

  /** A balance is added only over rows that are all of one moment. */
  private boolean canAdd(Measure measure, Terms terms) {
    if (measure.kind() == Measure.Kind.PRICE || measure.kind() == Measure.Kind.RATE) {
      return false;
    }
    List<Column> key = draft.keys.stream().findFirst().orElse(List.of());
    boolean keyedByTime =
        key.stream().anyMatch(column -> isDate(column) || Words.of(column).say(SAYS_PERIOD));
    if (!isBalance(measure)) {
      if (draft.isMaster()) {
        terms.doubts.add(
            "This is a master file, whose figures may be settings that do not add up.");
      }
      return true;
    }
    boolean keyedByEvent =
        key.stream().anyMatch(column -> !isDate(column) && Words.of(column).say(SAYS_EVENT));
    if (!keyedByTime
        && !keyedByEvent
        && (draft.isMaster()
            || (!key.isEmpty()
                && dimensions.date(draft.table).isEmpty()
                && draft.splitDates.isEmpty()))) {
      terms.doubts.add(
          "It is taken to be a balance as it stands now, with one row for each thing, so it has no history.");
      return true;
    }
    Stream<Column> dates =
        key.isEmpty() && Words.of(draft.table).say(SAYS_SNAPSHOT)
            ? draft.columns.stream()
            : key.stream();
    List<String> over =
        dates
            .filter(this::isDate)
            .flatMap(column -> dimensions.nameOf(draft.table, column).stream())
            .distinct()
            .toList();
    if (keyedByEvent || over.size() != 1) {
      return false;
    }
    terms.balance = over.get(0);
    terms.doubts.add(
        "It is taken to be a balance with a row for each thing on each date, so a period has the figure of its last date.");
    return true;
  }

  private boolean isDate(Column column) {
    return draft.dates.contains(column)
        || draft.splitDates.stream().anyMatch(date -> date.value().weights().containsKey(column));
  }

  private void qualify(Measure measure, Terms terms) {
    scale(measure, terms);
    if (measure.isMoney()) {
      currency(measure, terms);
    } else {
      draft.units.stream()
          .limit(1)
          .flatMap(unit -> dimensions.nameOf(draft.table, unit).stream())
          .forEach(terms.onlyBy::add);
      if (terms.onlyBy.isEmpty()) {
        terms.doubts.add("All rows are taken to have one unit of measure.");
      }
    }
  }

  private void scale(Measure measure, Terms terms) {
    String name = measure.column().name();
    Guess<Integer> decimals = draft.decimals.get(measure.column());
    if (decimals != null) {
      terms.doubts.add(
          "%s is guessed to have %d implied decimals%s. If that is wrong, so is the figure, by a power of ten."
              .formatted(name, decimals.value(), measure.isForeign() ? " in every currency" : ""));
    } else if (Sample.isWhole(measure.column())
        && (measure.isMoney() || !draft.decimals.isEmpty())) {
      terms.doubts.add(name + " is added as it is stored, but may have implied decimals.");
    }
  }

  /** Where a table has amounts that are called foreign, its others are in the home currency. */
  private void currency(Measure measure, Terms terms) {
    boolean home =
        Measure.isHome(measure.column()) || (draft.hasForeignAmounts() && !measure.isForeign());
    Optional<DimensionWriter.Reached> currency =
        home
            ? dimensions.homeCurrency(draft.table)
            : dimensions
                .currency(draft.table)
                .or(
                    () ->
                        measure.isForeign()
                            ? Optional.empty()
                            : dimensions.homeCurrency(draft.table));
    if (currency.isEmpty()) {
      terms.doubts.add(
          home
              ? "All rows are taken to be in one home currency."
              : "No column for its currency was found, so all rows are added as if they had the same.");
      return;
    }
    terms.onlyBy.add(currency.get().name());
    terms.doubts.add(
        "Its currency is taken to be %s.%s."
            .formatted(currency.get().table().name(), currency.get().column().name()));
  }

  /** Which rows count. A header's filter and status do not reach the metrics of its lines. */
  private List<String> doubtsAboutRows() {
    List<String> doubts = new ArrayList<>();
    draft
        .filters
        .values()
        .forEach(filter -> doubts.add("Only rows with " + filter.value() + " count."));
    List<String> statuses = new ArrayList<>();
    draft.statuses.stream()
        .filter(column -> !draft.filters.containsKey(column))
        .forEach(column -> statuses.add(column.name()));
    routes.from(draft.table).stream()
        .flatMap(link -> routes.draft(link.to()).stream())
        .filter(header -> !header.isMaster())
        .distinct()
        .forEach(
            header ->
                Stream.concat(header.statuses.stream(), header.filters.keySet().stream())
                    .distinct()
                    .forEach(column -> statuses.add(header.table.name() + "." + column.name())));
    if (!statuses.isEmpty()) {
      doubts.add(
          "Rows count alike whatever their %s, even if that marks them as cancelled or reversed."
              .formatted(String.join(" or ", statuses)));
    }
    return doubts;
  }

  private void write(String name, String sql, String what, Terms terms) {
    terms.doubts.addAll(doubtsAboutRows());
    String description =
        "%s in %s.%s"
            .formatted(
                what,
                Words.of(draft.table).title(),
                terms.doubts.isEmpty()
                    ? ""
                    : " " + Metric.UNCONFIRMED + " " + String.join(" ", terms.doubts));
    yaml.line(1, YamlText.scalar(name) + ":");
    yaml.line(2, "table: " + YamlText.name(draft.table));
    yaml.line(2, "sql: " + YamlText.scalar(sql));
    if (terms.balance != null) {
      yaml.line(2, "balance: " + terms.balance);
    }
    if (!terms.onlyBy.isEmpty()) {
      yaml.line(2, "only_by: [" + String.join(", ", terms.onlyBy) + "]");
    }
    yaml.line(2, "description: " + YamlText.scalar(description));
  }
}
