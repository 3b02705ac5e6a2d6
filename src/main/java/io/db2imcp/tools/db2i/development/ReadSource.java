package io.db2imcp.tools.db2i.development;

import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.program.SourceFile;
import io.db2imcp.catalog.program.SourceFile.Line;
import io.db2imcp.catalog.program.SourceFile.Member;
import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.failure.Failure;
import io.db2imcp.impact.Sources;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "read_source",
    title = "Read Source",
    description =
        "Reads a source file, such as QRPGLESRC. With member, it gives that member's numbered lines."
            + " With search, it gives the lines that hold a text, in one member or in all. With"
            + " neither, it lists the members.")
class ReadSource implements Db2iTool<ReadSource.Arguments, ReadSource.Result> {
  private static final int USUAL_LINES = 300;
  private static final int MOST_LINES = 2000;
  private static final int MOST_MEMBERS_SEARCHED = 1000;
  private static final int LINES_OF_EACH_MEMBER = 5;
  private static final String UNREADABLE =
      "The profile needs *USE authority to the file. The file must not have CCSID 65535, or be on an independent ASP.";

  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc("The source file, such as QRPGLESRC.") @Bounds(min = 1, max = Docs.NAME) String file,
      @Doc("One member, or a pattern such as INV* for the members to list or search.")
          @Bounds(max = Docs.NAME)
          @Nullable String member,
      @Doc("The first line to read, from 1.") @Bounds(min = 1) @Nullable Integer fromLine,
      @Doc("The most lines or members to return. Default: " + USUAL_LINES + ".")
          @Bounds(min = 1, max = MOST_LINES)
          @Nullable Integer lines,
      @Doc("A text to find, in any letter case.") @Bounds(max = 100) @Nullable String search,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset) {}

  /** A member, a line of the one member that was asked for, or a line with its member. */
  public record Row(
      @OmitIfNull @Nullable String member,
      @OmitIfNull @Nullable String sourceType,
      @OmitIfNull @Nullable String memberText,
      @OmitIfNull @Nullable Long lineCount,
      @OmitIfNull @Nullable String changed,
      @OmitIfNull @Nullable Integer line,
      @OmitIfNull @Nullable String text) {

    static Row of(Member member) {
      return new Row(
          member.name(),
          member.type(),
          member.text(),
          member.lines(),
          member.changed(),
          null,
          null);
    }

    static Row of(@Nullable String member, Line line) {
      return new Row(member, null, null, null, null, line.number(), line.text());
    }
  }

  /**
   * @param source the member, if one was asked for
   */
  record Result(@OmitIfNull @Nullable Row source, List<Row> data, int count, boolean truncated) {}

  private final Sources sources;

  @Inject
  ReadSource(Sources sources) {
    this.sources = sources;
  }

  @Override
  public Optional<BuiltInToolset> builtInToolset() {
    return Optional.of(BuiltInToolset.DEVELOPMENT);
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    SourceFile file = open(arguments, call);
    String typed = Objects.requireNonNullElse(arguments.member(), "*");
    Member member = typed.contains("*") ? null : member(file, VisibleCatalog.catalogName(typed));
    NameFilter filter = NameFilter.parse(typed.equalsIgnoreCase("*ALL") ? null : typed);
    String search = arguments.search();
    if (arguments.fromLine() != null && (member == null || search != null)) {
      throw Failure.badParams(
          "from_line is for reading one member. To go on in a list or a search, give offset.");
    }
    Page.Request wanted =
        new Page.Request(
            Objects.requireNonNullElse(arguments.offset(), 0),
            Objects.requireNonNullElse(arguments.lines(), USUAL_LINES));
    if (member != null || search != null) {
      Sources.noteRead(call.session(), file);
    }

    Page<Row> page;
    String next = "offset " + ((long) wanted.offset() + wanted.limit());
    if (search != null) {
      page = search(file, member, filter, search, wanted, call);
    } else if (member != null) {
      long from = (long) Objects.requireNonNullElse(arguments.fromLine(), 1) + wanted.offset();
      page = read(file, member, from, wanted.limit(), call);
      next = "from_line " + (from + wanted.limit()) + (wanted.offset() > 0 ? " and no offset" : "");
    } else {
      Page<Member> members = file.members(filter, wanted);
      page = new Page<>(members.map(Row::of), members.truncated());
    }
    call.facts().rows(page.count(), page.truncated());
    if (page.truncated()) {
      call.warnOfCut("More follows. Call again with " + next + ".");
    }
    return new Result(
        member == null ? null : Row.of(member), page.rows(), page.count(), page.truncated());
  }

  private SourceFile open(Arguments arguments, Call call) {
    VisibleCatalog catalog = call.catalog();
    String library = catalog.existingLibrary(arguments.schema()).name();
    Table table =
        catalog
            .findTable(library, arguments.file())
            .orElseThrow(
                () ->
                    Failure.notFound(
                        "File %s.%s was not found. %s"
                            .formatted(
                                library,
                                VisibleCatalog.catalogName(arguments.file()),
                                sources.choices(call.session(), library))));
    return sources.open(call.session(), table);
  }

  private static Member member(SourceFile file, String name) {
    return file.members(List.of(name)).stream()
        .findFirst()
        .orElseThrow(
            () ->
                Failure.notFound(
                    NearNames.advising(
                        "%s has no member %s.".formatted(file.table().qualifiedName(), name),
                        name,
                        file.members(
                                NameFilter.parse(
                                    name.substring(0, Math.min(2, name.length())) + "*"),
                                new Page.Request(0, MOST_MEMBERS_SEARCHED))
                            .map(Member::name))));
  }

  private static Page<Row> read(SourceFile file, Member member, long from, int count, Call call) {
    if (from > Math.max(1, member.lines())) {
      throw Failure.badParams(
          "Member %s has only %d lines.".formatted(member.name(), member.lines()));
    }
    List<Line> lines = file.lines(member, (int) from, count);
    long expected = Math.min(count, member.lines() - from + 1);
    if (lines.isEmpty() && expected > 0) {
      throw new Failure(
          Failure.Kind.OTHER,
          "The system gave no line of member %s. %s".formatted(member.name(), UNREADABLE));
    }
    if (lines.size() < expected) {
      call.warn("The system gave only %d of these %d lines.".formatted(lines.size(), expected));
    }
    return new Page<>(
        lines.stream().map(line -> Row.of(null, line)).toList(), from + count <= member.lines());
  }

  /** It stops reading members as soon as the page is full. */
  private static Page<Row> search(
      SourceFile file,
      @Nullable Member one,
      NameFilter filter,
      String text,
      Page.Request wanted,
      Call call) {
    Page<Member> members =
        one != null
            ? new Page<>(List.of(one), false)
            : file.members(filter, new Page.Request(0, MOST_MEMBERS_SEARCHED));
    long needed = (long) wanted.offset() + wanted.limit() + 1;
    int each = one != null ? (int) Math.min(needed, one.lines()) : LINES_OF_EACH_MEMBER;
    List<Row> rows = new ArrayList<>();
    List<String> unread = new ArrayList<>();
    boolean someCut = false;
    for (List<Member> some :
        ListUtils.partition(members.rows(), SourceFile.MEMBERS_IN_ONE_SEARCH)) {
      if (rows.size() >= needed) {
        break;
      }
      Map<Member, List<Line>> found = file.search(some, List.of(text), each + 1);
      for (Member member : some) {
        List<Line> lines = found.getOrDefault(member, List.of());
        if (!found.containsKey(member)) {
          unread.add(member.name());
        }
        someCut |= one == null && lines.size() > each;
        lines.stream().limit(each).forEach(line -> rows.add(Row.of(member.name(), line)));
      }
    }
    if (members.count() == 0) {
      call.warn("No member has such a name, so nothing was searched.");
    }
    if (!unread.isEmpty()) {
      call.warn(
          "%d members could not be read, such as %s. %s"
              .formatted(unread.size(), unread.get(0), UNREADABLE));
    }
    if (members.truncated() && rows.size() < needed) {
      call.warn(
          "Only the first %d members were searched, up to %s. For the others, give member a pattern, such as ORD*."
              .formatted(members.count(), members.rows().get(members.count() - 1).name()));
    }
    if (someCut) {
      call.warn(
          "At most %d lines of each member are shown. For all of them, give that member."
              .formatted(each));
    }
    return Page.of(rows, wanted);
  }
}
