package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.semantics.model.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The joins of a draft, and the {@code via} that leaves each table one way to a dimension. */
final class Routes {
  private final Map<Table, TableDraft> drafts = new LinkedHashMap<>();

  /** By the table that they leave, the one to prefer first. */
  private final Map<Table, List<Link>> links = new LinkedHashMap<>();

  Routes(List<TableDraft> tables) {
    tables.forEach(draft -> drafts.put(draft.table, draft));
    for (TableDraft draft : tables) {
      for (Guess<Link> guess : draft.links) {
        add(guess.value());
        if (guess.value().oneToOne()) {
          add(guess.value().reversed());
        }
      }
    }
    // An order's currency or date comes before that of its customer, and a plain reference before
    // one with a role. Among roles, the party that is billed is what "customer" mostly means.
    Comparator<Link> preferred =
        Comparator.comparing((Link link) -> draft(link.to()).map(TableDraft::isMaster).orElse(true))
            .thenComparing(link -> !link.role().isEmpty())
            .thenComparing(link -> Collections.disjoint(link.role(), Set.of("BILL", "SOLD")));
    links.values().forEach(own -> own.sort(preferred));
  }

  private void add(Link link) {
    List<Link> own = links.computeIfAbsent(link.from(), first -> new ArrayList<>());
    if (!own.contains(link)) {
      own.add(link);
    }
  }

  Optional<TableDraft> draft(Table table) {
    return Optional.ofNullable(drafts.get(table));
  }

  List<Link> from(Table table) {
    return links.getOrDefault(table, List.of());
  }

  List<Link> into(Table table) {
    return links.values().stream()
        .flatMap(List::stream)
        .filter(link -> link.to().equals(table))
        .toList();
  }

  /** For each other table that reaches one of the targets, the first join of its shortest way. */
  Map<Table, Link> towards(Set<Table> targets) {
    return extended(Map.of(), targets, Set.of());
  }

  private Map<Table, Link> extended(
      Map<Table, Link> given, Set<Table> targets, Set<Table> avoided) {
    Map<Table, Link> steps = new LinkedHashMap<>(given);
    Set<Table> reached = new HashSet<>(targets);
    for (int joins = 0; joins < Paths.MAX_JOINS; joins++) {
      links.forEach(
          (table, own) -> {
            if (!reached.contains(table) && !avoided.contains(table)) {
              own.stream()
                  .filter(link -> reached.contains(link.to()))
                  .findFirst()
                  .ifPresent(link -> steps.put(table, link));
            }
          });
      if (!reached.addAll(steps.keySet())) {
        break;
      }
    }
    return steps;
  }

  /** The column to follow, from each table that has more than one way to the targets. */
  Map<Table, Column> via(Set<Table> targets) {
    Map<Table, Link> steps = towards(targets);
    Map<Table, Column> via = new LinkedHashMap<>();
    steps.forEach(
        (table, step) -> {
          if (from(table).stream()
                  .filter(link -> targets.contains(link.to()) || steps.containsKey(link.to()))
                  .count()
              > 1) {
            via.put(table, telling(step));
          }
        });
    return via;
  }

  /**
   * The via by which a table is reached only through these joins, such as those of a ship-to
   * customer. A table with just another join to it is given a column that leads nowhere, or else
   * its bill-to customer would pass for the ship-to.
   */
  Map<Table, Column> viaOnly(List<Link> role) {
    Table target = role.get(0).to();
    Map<Table, Link> given = new LinkedHashMap<>();
    role.forEach(link -> given.putIfAbsent(link.from(), link));
    Map<Table, Link> steps = extended(given, given.keySet(), Set.of(target));
    Map<Table, Column> via = new LinkedHashMap<>();
    steps.forEach(
        (table, step) -> {
          if (from(table).size() > 1) {
            via.put(table, telling(step));
          }
        });
    for (Link other : into(target)) {
      draft(other.from()).stream()
          .flatMap(draft -> draft.columns.stream())
          .filter(
              column ->
                  from(other.from()).stream()
                      .noneMatch(
                          link -> link.to().equals(target) && link.columns().containsKey(column)))
          .filter(column -> !steps.containsKey(other.from()))
          .findFirst()
          .ifPresent(column -> via.put(other.from(), column));
    }
    return via;
  }

  /** Joins on several columns often share one, such as a company number, which settles nothing. */
  Column telling(Link link) {
    return Collections.min(
        link.columns().keySet(),
        Comparator.comparingLong(
            column ->
                from(link.from()).stream()
                    .filter(other -> other.columns().containsKey(column))
                    .count()));
  }
}
