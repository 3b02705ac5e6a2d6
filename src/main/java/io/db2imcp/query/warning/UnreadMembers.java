package io.db2imcp.query.warning;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Members;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.resolve.Lineage.TableReference;
import io.db2imcp.session.Session;
import io.db2imcp.sql.tree.Name;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Reference;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A query reads one member of a file, and nothing in its result shows that there are others. */
final class UnreadMembers {
  private static final int MOST_NAMED = 12;

  private UnreadMembers() {}

  static List<String> in(ParsedQuery query, Lineage lineage, Session session) {
    Map<Table, List<TableReference>> byFile =
        lineage.references().stream()
            .collect(
                Collectors.groupingBy(
                    TableReference::table, LinkedHashMap::new, Collectors.toList()));
    Stream<String> named =
        byFile.entrySet().stream()
            .flatMap(
                file -> warning(file.getKey(), chosen(query, file.getValue()), session).stream());
    Stream<String> underViews =
        byFile.keySet().stream()
            .flatMap(table -> filesUnder(table, session))
            .flatMap(file -> warning(file, aliases -> List.of(Optional.empty()), session).stream());
    // This takes a further catalog read, so it is done only for the files that the business has
    // described.
    Stream<String> underLogicalFiles =
        byFile.keySet().stream()
            .filter(
                table ->
                    table.kind() == TableKind.LOGICAL_FILE
                        && session.annotations().of(table).isPresent())
            .filter(
                table ->
                    session.annotations().physicalFiles(table).stream()
                        .anyMatch(
                            file ->
                                new Members(session.unfilteredCatalog(), file).names().size() > 1))
            .map(
                table ->
                    table.qualifiedName()
                        + " is a logical file over a file that has several members. It shows only the members that it was built on, so rows of the others may be missing.");
    return Stream.of(named, underViews, underLogicalFiles)
        .flatMap(Function.identity())
        .distinct()
        .toList();
  }

  /** A view reads the first member too, unless its author chose members through aliases. */
  private static Stream<Table> filesUnder(Table view, Session session) {
    if (view.kind() != TableKind.VIEW) {
      return Stream.of();
    }
    List<Table> under =
        Dependencies.tablesAmong(
                new Dependencies(session.unfilteredCatalog(), List.of())
                    .closure(new Base.OfTable(view), any -> false))
            .toList();
    return under.stream()
            .anyMatch(
                table -> table.aliasTarget() != null || table.kind() == TableKind.LOGICAL_FILE)
        ? Stream.of()
        : session.catalog().visible(under).stream();
  }

  /** For each mention of a file, the member that its alias names, if it has one. */
  private static Function<List<Members.Alias>, List<Optional<String>>> chosen(
      ParsedQuery query, List<TableReference> references) {
    Set<Integer> starts =
        references.stream().map(reference -> reference.span().from()).collect(Collectors.toSet());
    return aliases ->
        query.references().stream()
            .map(Reference::name)
            .filter(name -> starts.contains(name.span().from()))
            .map(
                name ->
                    aliases.stream()
                        .filter(alias -> isNamed(alias.alias(), name))
                        .map(Members.Alias::member)
                        .findFirst())
            .toList();
  }

  private static Optional<String> warning(
      Table file, Function<List<Members.Alias>, List<Optional<String>>> mentions, Session session) {
    Members members = new Members(session.unfilteredCatalog(), file);
    List<String> all = members.names();
    if (all.size() < 2) {
      return Optional.empty();
    }
    List<Members.Alias> aliases = members.aliases();
    List<Optional<String>> chosen = mentions.apply(aliases);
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

  private static boolean isNamed(Table alias, Name name) {
    return new TableName(
            name.isQualified() ? name.qualifier().last() : alias.library().name(), name.last())
        .names(alias);
  }
}
