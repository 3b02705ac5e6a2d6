package io.db2imcp.impact;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.program.Program;
import io.db2imcp.catalog.program.Programs;
import io.db2imcp.catalog.program.Programs.Details;
import io.db2imcp.catalog.program.Programs.Origin;
import io.db2imcp.catalog.program.SourceFile;
import io.db2imcp.catalog.program.SourceFile.Line;
import io.db2imcp.catalog.program.SourceFile.Member;
import io.db2imcp.session.Session;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/** Finds the source of programs, and the lines in it that hold a name. It serves one analysis. */
final class SourceSearch {
  private static final int MOST_MEMBERS = 1000;
  private static final int MOST_LINES = 200;
  private static final int TO_THE_SECOND = "2000-01-01 00:00:00".length();

  /**
   * @param whole whether all of the program's source was read, as it was when compiled
   */
  record Hits(List<Finding.SourceLine> lines, boolean whole) {}

  private record Searched(Member member, List<Line> lines, boolean whole) {}

  private final Session session;
  private final Sources sources;
  private final Gaps gaps;
  private final Map<Program, Details> details = new HashMap<>();
  private final Set<Program> asked = new HashSet<>();

  SourceSearch(Session session, Sources sources, Gaps gaps) {
    this.session = session;
    this.sources = sources;
    this.gaps = gaps;
  }

  /** Reads the descriptions of programs, in two statements for each library. */
  void describe(Collection<Program> programs) {
    Map<Library, List<String>> unknown =
        programs.stream()
            .filter(program -> program.type() != Program.Type.QUERY && asked.add(program))
            .collect(
                Collectors.groupingBy(
                    Program::library, Collectors.mapping(Program::name, Collectors.toList())));
    unknown.forEach(
        (library, names) ->
            gaps.attempt(
                    "The source members of the programs in " + library.name(),
                    "",
                    () -> new Programs(session.unfilteredCatalog(), library).details(names))
                .ifPresent(found -> found.forEach((key, all) -> details.put(key, visible(all)))));
  }

  private Details visible(Details all) {
    List<Origin> shown =
        all.origins().stream()
            .filter(
                origin -> session.catalog().sees(new TableName(origin.library(), origin.file())))
            .toList();
    return new Details(
        all.language(), all.text(), shown, all.allOrigins() && shown.equals(all.origins()));
  }

  /** Without the source that the caller may not see. Null before {@link #describe}. */
  @Nullable Details details(@Nullable Program program) {
    return details.get(program);
  }

  Map<Program, Hits> search(List<Program> programs, List<String> names) {
    describe(programs);
    // Sorted, so that each page of one question has the same members searched.
    List<Origin> all =
        programs.stream()
            .flatMap(one -> origins(one).stream())
            .distinct()
            .sorted(Comparator.comparing(Origin::toString))
            .toList();
    List<Origin> beyond = all.subList(Math.min(all.size(), MOST_MEMBERS), all.size());
    if (!beyond.isEmpty()) {
      gaps.serious(
          "Only %d of %d source members were searched, and none from %s on. Give fewer libraries, or search the others with read_source."
              .formatted(MOST_MEMBERS, all.size(), beyond.get(0)));
    }
    Map<String, Searched> searched = new HashMap<>();
    all.stream()
        .limit(MOST_MEMBERS)
        .collect(Collectors.groupingBy(origin -> origin.library() + "/" + origin.file()))
        .forEach(
            (file, origins) ->
                gaps.attempt("The source file " + file, "", () -> searchFile(origins, names))
                    .ifPresent(searched::putAll));

    Map<Program, Hits> found = new HashMap<>();
    List<String> unread = new ArrayList<>();
    List<String> changed = new ArrayList<>();
    for (Program program : programs) {
      Details known = details.get(program);
      boolean read = known != null && known.allOrigins();
      boolean whole = true;
      List<Finding.SourceLine> lines = new ArrayList<>();
      for (Origin origin : origins(program)) {
        Searched member = searched.get(origin.toString());
        if (member == null) {
          read = false;
          continue;
        }
        if (member.member().lines() == 0 || differ(member.member().changed(), origin.changed())) {
          changed.add(program.qualifiedName());
          whole = false;
        }
        whole &= member.whole();
        for (Line line : member.lines()) {
          lines.add(new Finding.SourceLine(origin.member(), line.number(), line.text()));
        }
      }
      if (!read && Collections.disjoint(origins(program), beyond)) {
        unread.add(program.qualifiedName());
      }
      found.put(program, new Hits(lines, read && whole));
    }
    gaps.usual("Source that is missing, in a stream file or not open to you, of", unread);
    gaps.usual("The source as it was compiled, since it has been changed, of", changed);
    return found;
  }

  private List<Origin> origins(Program program) {
    return Optional.ofNullable(details.get(program)).map(Details::origins).orElse(List.of());
  }

  /** The origins are all in one file. The keys are their names. */
  private Map<String, Searched> searchFile(List<Origin> origins, List<String> names) {
    Map<String, Searched> searched = new HashMap<>();
    Origin first = origins.get(0);
    SourceFile file = sources.find(session, first.library(), first.file()).orElse(null);
    if (file == null) {
      return searched;
    }
    Sources.noteRead(session, file);
    List<Member> members = file.members(origins.stream().map(Origin::member).distinct().toList());
    NameInSource name = new NameInSource(names);
    for (List<Member> some : ListUtils.partition(members, SourceFile.MEMBERS_IN_ONE_SEARCH)) {
      file.search(some, name.spellings(), MOST_LINES)
          .forEach(
              (member, lines) ->
                  searched.put(
                      new Origin(first.library(), first.file(), member.name(), null).toString(),
                      new Searched(
                          member,
                          lines.stream()
                              .filter(line -> name.isIn(line.text(), member.type()))
                              .toList(),
                          lines.size() < MOST_LINES)));
    }
    return searched;
  }

  /** An older member is another version too, such as one that was restored. */
  private static boolean differ(@Nullable String one, @Nullable String other) {
    return one != null && other != null && !one.regionMatches(0, other, 0, TO_THE_SECOND);
  }
}
