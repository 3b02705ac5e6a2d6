package io.db2imcp.semantics.draft;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Proposes and writes the dimensions, and remembers their names for the metrics. */
final class DimensionWriter {
  private static final int MOST_OF_A_KIND = 8;

  /** Dates that are not when the row's event took place. */
  private static final Pattern SIDE_DATE =
      Words.anyOf(
          "DUE|UPDATED?|CHANGED?|MODIFIED|MAINT\\w*|LAST|EXPIR\\w*|EFFECTIVE|VALID|CANCEL\\w*|VOID\\w*"
              + "|PROMISED?|REQUEST\\w*|REQUIRED|PLANNED|SCHEDULED?|END|FROM|UNTIL");

  private static final Pattern EVENT_DATE =
      Words.anyOf("TRANSACTION|ORDER|INVOICE|POSTING|G ?L|DOCUMENT|BALANCE");

  /** One dimension for several tables. */
  private record Shared(String name, Map<Table, Column> columns, Map<Table, Link> steps) {}

  /**
   * A dimension as one table reaches it.
   *
   * @param table where its column is
   */
  record Reached(String name, Table table, Column column) {}

  private record Place(Table table, Column column) {}

  private final List<TableDraft> tables;
  private final Routes routes;
  private final DefinitionNames names;
  private final YamlText yaml;
  private final Map<Place, String> written = new HashMap<>();
  private final Shared date;
  private final Shared currency;
  private final Shared homeCurrency;

  DimensionWriter(List<TableDraft> tables, Routes routes, DefinitionNames names, YamlText yaml) {
    this.tables = tables;
    this.routes = routes;
    this.names = names;
    this.yaml = yaml;
    date = shared("date", DimensionWriter::mainDate);
    currency =
        shared(
            "currency",
            draft ->
                draft.currencies.stream().filter(column -> !Measure.isHome(column)).findFirst());
    homeCurrency =
        shared(
            "home_currency",
            draft -> draft.currencies.stream().filter(Measure::isHome).findFirst());
  }

  private Shared shared(String name, Function<TableDraft, Optional<Column>> choice) {
    Map<Table, Column> columns = new LinkedHashMap<>();
    tables.forEach(
        draft -> choice.apply(draft).ifPresent(column -> columns.put(draft.table, column)));
    return new Shared(names.unique(name), columns, routes.towards(columns.keySet()));
  }

  /**
   * The date on which a row's event took place. A master file has none, or sales would fall in the
   * year in which their customer was entered. A month cannot stand beside days.
   */
  private static Optional<Column> mainDate(TableDraft draft) {
    List<Column> dates =
        draft.dates.stream()
            .filter(column -> !draft.isMaster() && !isMonth(draft, column))
            .filter(
                column ->
                    !Words.of(column).say(SIDE_DATE)
                        || Words.of(column).text().contains("MONTH END"))
            .toList();
    boolean alone = dates.size() == 1 && draft.splitDates.isEmpty();
    return dates.stream()
        .filter(draft::isKey)
        .findFirst()
        .or(
            () ->
                dates.stream()
                    .filter(column -> alone || Words.of(column).say(EVENT_DATE))
                    .findFirst())
        .or(
            () ->
                dates.stream()
                    .filter(column -> !Words.of(column).described() && draft.splitDates.isEmpty())
                    .findFirst());
  }

  private static boolean isMonth(TableDraft draft, Column column) {
    Guess<List<DateFormat>> format = draft.formats.get(column);
    return format != null && format.value().contains(DateFormat.YYYYMM);
  }

  void write() {
    write(date, "The date of each table's own event, such as an order or an invoice.");
    write(currency, "The currency of the transaction.");
    write(homeCurrency, "The currency of the company's books.");
    tables.forEach(this::write);
  }

  private void write(Shared shared, String description) {
    if (shared.columns().isEmpty()) {
      return;
    }
    yaml.line(1, shared.name() + ":");
    yaml.line(2, "description: " + YamlText.scalar(description));
    yaml.line(2, "columns:");
    shared
        .columns()
        .forEach(
            (table, column) -> {
              written.put(new Place(table, column), shared.name());
              yaml.line(3, YamlText.name(table) + ": " + YamlText.name(column));
            });
    Map<Table, Column> via = routes.via(shared.columns().keySet());
    if (!via.isEmpty()) {
      yaml.line(2, "via: " + flow(via));
    }
  }

  private void write(TableDraft draft) {
    Table table = draft.table;
    Map<Table, Column> via = routes.via(Set.of(table));
    for (Column column : first(draft.dates, draft, "dates")) {
      column(draft, column, via);
    }
    for (Guess<SplitDate> guess : draft.splitDates) {
      SplitDate split = guess.value();
      String name = names.of(table, split.title());
      split.weights().keySet().forEach(column -> written.put(new Place(table, column), name));
      yaml.comment(1, guess.evidence());
      line(
          name,
          table,
          "sql: %s, format: %s".formatted(YamlText.scalar(split.sql()), split.format().word()),
          via,
          StringUtils.capitalize(split.title()));
    }
    List<Column> attributes = attributes(draft);
    attributes.forEach(column -> column(draft, column, via));
    for (List<Link> role : roles(table)) {
      String title = Words.of(routes.telling(role.get(0))).title();
      Map<Table, Column> only = routes.viaOnly(role);
      yaml.comment(
          1,
          "Only for rows with this reference. For another table, via names a column that does not lead here.");
      for (Column column : attributes) {
        String own = Words.of(column).title();
        line(
            names.of(title, CodeGuesser.subject(column)),
            table,
            "column: " + YamlText.name(column),
            only,
            title + ": " + own);
      }
    }
  }

  /** A reference to a drafted table is left to that table's own key. */
  private List<Column> attributes(TableDraft draft) {
    Set<Column> columns = new LinkedHashSet<>();
    if (!routes.into(draft.table).isEmpty() || draft.isMaster()) {
      draft.keys.stream()
          .limit(1)
          .flatMap(List::stream)
          .filter(column -> !draft.dates.contains(column))
          .forEach(columns::add);
      draft.label().ifPresent(columns::add);
    }
    columns.addAll(draft.units.stream().limit(1).toList());
    columns.addAll(first(draft.statuses, draft, "statuses"));
    Set<Column> leadToDrafted = new HashSet<>();
    for (Link link : routes.from(draft.table)) {
      (routes.draft(link.to()).isPresent() ? leadToDrafted : columns).add(routes.telling(link));
    }
    List<Column> categories = new ArrayList<>(draft.categories);
    categories.removeAll(leadToDrafted);
    categories.sort(
        Comparator.comparing(
            column -> !draft.lookups.containsKey(column) && !draft.codes.containsKey(column)));
    columns.addAll(first(categories, draft, "categories"));
    return List.copyOf(columns);
  }

  private List<Column> first(List<Column> columns, TableDraft draft, String kind) {
    if (columns.size() > MOST_OF_A_KIND) {
      yaml.comment(
          1,
          "Further %s of %s: %s."
              .formatted(
                  kind,
                  draft.table.qualifiedName(),
                  columns.stream()
                      .skip(MOST_OF_A_KIND)
                      .map(Column::name)
                      .collect(Collectors.joining(", "))));
    }
    return columns.stream().limit(MOST_OF_A_KIND).toList();
  }

  /**
   * The joins into a table by role, for the roles that some table has beside another join to it.
   */
  private List<List<Link>> roles(Table table) {
    List<Link> into = routes.into(table);
    Map<Set<String>, List<Link>> byRole =
        into.stream()
            .collect(Collectors.groupingBy(Link::role, LinkedHashMap::new, Collectors.toList()));
    byRole.remove(Set.<String>of());
    return byRole.values().stream()
        .filter(role -> role.stream().anyMatch(link -> hasTwin(link)))
        .toList();
  }

  private boolean hasTwin(Link link) {
    return routes.from(link.from()).stream().filter(other -> other.to().equals(link.to())).count()
        > 1;
  }

  private void column(TableDraft draft, Column column, Map<Table, Column> via) {
    Place place = new Place(draft.table, column);
    if (written.containsKey(place)) {
      return;
    }
    String title = Words.of(column).title();
    String name = names.of(draft.table, CodeGuesser.subject(column));
    written.put(place, name);
    String choices =
        via.entrySet().stream()
            .filter(
                step ->
                    routes.from(step.getKey()).stream()
                        .anyMatch(
                            link -> link.columns().containsKey(step.getValue()) && hasTwin(link)))
            .map(step -> Words.of(step.getValue()).title())
            .distinct()
            .collect(Collectors.joining(", or "));
    line(
        name,
        draft.table,
        "column: " + YamlText.name(column),
        via,
        title
            + (choices.isEmpty() ? "" : ". Of several references, it follows " + choices)
            + (draft.lookups.containsKey(column)
                ? ". The list that gives its labels is a guess"
                : ""));
  }

  private void line(
      String name, Table table, String source, Map<Table, Column> via, String description) {
    yaml.line(
        1,
        "%s: { table: %s, %s, %sdescription: %s }"
            .formatted(
                YamlText.scalar(name),
                YamlText.name(table),
                source,
                via.isEmpty() ? "" : "via: " + flow(via) + ", ",
                YamlText.scalar(description)));
  }

  private static String flow(Map<Table, Column> via) {
    return YamlText.flow(via, YamlText::name, YamlText::name);
  }

  /** The name under which a column was written, alone or as a part of a date. */
  Optional<String> nameOf(Table table, Column column) {
    return Optional.ofNullable(written.get(new Place(table, column)));
  }

  Optional<Reached> date(Table table) {
    return reach(date, table);
  }

  Optional<Reached> currency(Table table) {
    return reach(currency, table);
  }

  Optional<Reached> homeCurrency(Table table) {
    return reach(homeCurrency, table);
  }

  private static Optional<Reached> reach(Shared shared, Table table) {
    Column own = shared.columns().get(table);
    return own != null
        ? Optional.of(new Reached(shared.name(), table, own))
        : Optional.ofNullable(shared.steps().get(table)).flatMap(step -> reach(shared, step.to()));
  }
}
