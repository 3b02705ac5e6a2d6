package io.db2imcp.query.warning;

import io.db2imcp.catalog.Members;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.session.PhysicalFiles;
import io.db2imcp.session.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A query reads one member of a file, and nothing in its result shows that there are others. */
final class UnreadMembers {
  private static final int MOST_NAMED = 12;

  private UnreadMembers() {}

  static List<String> in(Lineage lineage, TableAnnotations annotations, Session session) {
    Map<Table, List<TableReference>> byFile =
        lineage.references().stream()
            .collect(
                Collectors.groupingBy(
                    TableReference::table, LinkedHashMap::new, Collectors.toList()));
    Stream<String> named =
        byFile.entrySet().stream()
            .flatMap(
                file ->
                    warning(
                        file.getKey(),
                        file.getValue().stream().map(annotations::named).toList(),
                        session)
                        .stream());
    Stream<String> underneath =
        byFile.keySet().stream().flatMap(table -> underneath(table, session));
    return Stream.concat(named, underneath).distinct().toList();
  }

  private static Stream<String> underneath(Table table, Session session) {
    if (table.kind() == TableKind.LOGICAL_FILE) {
      return isOverSeveralMembers(table, session)
          ? Stream.of(
              table.qualifiedName()
                  + " is a logical file over a file that has several members. It shows only the members that it was built on, so rows of the others may be missing.")
          : Stream.of();
    }
    return table.kind() == TableKind.VIEW ? underView(table, session) : Stream.of();
  }

  /** The members of a logical file differ only if its physical file has several. */
  private static boolean isOverSeveralMembers(Table logical, Session session) {
    return new PhysicalFiles(session)
        .under(logical).stream().anyMatch(file -> hasSeveralMembers(file, session));
  }

  private static boolean hasSeveralMembers(Table file, Session session) {
    return new Members(session.unfilteredCatalog(), file).names().size() > 1;
  }

  /** A view reads the first member too, unless its author chose members through aliases. */
  private static Stream<String> underView(Table view, Session session) {
    Dependencies dependencies = new Dependencies(session.unfilteredCatalog(), List.of());
    Set<Table> reached = new LinkedHashSet<>(List.of(view));
    for (Deque<Table> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
      Dependencies.tablesAmong(dependencies.of(open.remove()))
          .filter(reached::add)
          .filter(base -> base.kind() == TableKind.VIEW)
          .forEach(open::add);
    }
    // For each file, the alias by which each mention reaches it, or the file itself.
    Map<Table, List<Table>> byFile = new LinkedHashMap<>();
    for (Table base : reached) {
      dependencies
          .behindAliases(base)
          .ifPresent(file -> byFile.computeIfAbsent(file, first -> new ArrayList<>()).add(base));
    }
    String unnamed =
        view.qualifiedName()
            + " is built on a file that has several members, so rows of some members may be missing.";
    return byFile.entrySet().stream()
        .flatMap(
            file ->
                isOverSeveralMembers(file.getKey(), session)
                    ? Stream.of(unnamed)
                    : warning(file.getKey(), file.getValue(), session)
                        .map(text -> session.catalog().sees(file.getKey()) ? text : unnamed)
                        .stream());
  }

  /**
   * @param mentions for each time that the file is read, the file itself or an alias for it
   */
  private static Optional<String> warning(Table file, List<Table> mentions, Session session) {
    Members members = new Members(session.unfilteredCatalog(), file);
    List<String> all = members.names();
    if (all.size() < 2) {
      return Optional.empty();
    }
    List<Members.Alias> aliases = members.aliases();
    List<Optional<String>> chosen =
        mentions.stream()
            .map(
                mention ->
                    aliases.stream()
                        .filter(
                            alias -> alias.alias().qualifiedName().equals(mention.qualifiedName()))
                        .map(Members.Alias::member)
                        .findFirst())
            .toList();
    Set<String> read =
        chosen.stream()
            .map(member -> member.orElse(all.get(0)))
            .collect(Collectors.toCollection(LinkedHashSet::new));
    List<String> unread = all.stream().filter(member -> !read.contains(member)).toList();
    // Whoever reads only through aliases has chosen their members.
    if (unread.isEmpty() || chosen.stream().allMatch(Optional::isPresent)) {
      return Optional.empty();
    }
    String named =
        unread.stream()
            .limit(MOST_NAMED)
            .map(
                member ->
                    member
                        + aliases.stream()
                            .filter(
                                alias ->
                                    alias.member().equals(member)
                                        && session.catalog().sees(alias.alias()))
                            .map(alias -> " (alias " + alias.alias().qualifiedName() + ")")
                            .findFirst()
                            .orElse(""))
            .collect(Collectors.joining(", "));
    return Optional.of(
        "%s has several members, and only %s was read. The rows of these members are not in the result: %s%s. SQL reaches a member only through an alias; combine the aliases with UNION ALL."
            .formatted(
                file.qualifiedName(),
                String.join(", ", read),
                named,
                unread.size() > MOST_NAMED ? " and more" : ""));
  }
}
