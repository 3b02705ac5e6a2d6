package io.db2imcp.tools.db2i.development;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NearNames;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.program.Program;
import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.failure.Failure;
import io.db2imcp.impact.Finding;
import io.db2imcp.impact.ImpactAnalysis;
import io.db2imcp.impact.Sources;
import io.db2imcp.impact.Use;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "where_used",
    title = "Where Used",
    description =
        "Finds what uses a file, a field or a program: programs, service programs, queries, views,"
            + " logical files, triggers and routines, each with how it uses it and its source"
            + " member. For a field, it gives the source lines that name it. Always pass on"
            + " not_seen: an empty list does not prove that something is unused.")
class WhereUsed implements Db2iTool<WhereUsed.Arguments, WhereUsed.Result> {
  private static final int MOST_LINES = 10;

  enum Type {
    @JsonProperty("file")
    FILE,
    @JsonProperty("program")
    PROGRAM
  }

  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc("The table, view, file, program or service program.") @Bounds(min = 1, max = Docs.NAME)
          String object,
      @Doc("A field of the file, by its SQL name or its system name.") @Bounds(max = Docs.NAME)
          @Nullable String field,
      @Doc("The libraries whose programs are searched. Default: the object's, and the usual ones.")
          @Nullable List<String> libraries,
      @Doc("Needed only where a file and a program have the same name.") @Nullable Type type,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging {}

  /**
   * @param program the program that a trigger runs
   * @param moreLines whether further lines of its source hold the name
   */
  public record Row(
      String schemaName,
      String objectName,
      String objectType,
      @OmitIfNull @Nullable String language,
      @OmitIfNull @Nullable String objectText,
      List<String> usage,
      @OmitIfNull @Nullable List<String> through,
      String libraryMatch,
      List<String> foundBy,
      @OmitIfNull @Nullable String program,
      @OmitIfNull @Nullable List<String> source,
      @OmitIfNull @Nullable String fieldUse,
      @OmitIfNull @Nullable List<Finding.SourceLine> lines,
      @OmitIfNull @Nullable Boolean moreLines) {

    static Row of(Finding finding) {
      Use.User user = finding.user();
      List<Use> uses = finding.uses();
      Program program = user.program();
      return new Row(
          user.library(),
          user.name(),
          user.type(),
          finding.language(),
          finding.text(),
          sorted(uses.stream().flatMap(use -> use.usage().stream())),
          orNull(sorted(uses.stream().map(Use::through).filter(Objects::nonNull))),
          word(uses.stream().map(Use::match).min(Comparator.naturalOrder()).orElseThrow()),
          sorted(uses.stream().map(Use::foundBy)),
          program != null && user.type().equals("TRIGGER") ? program.qualifiedName() : null,
          orNull(finding.source()),
          finding.fieldUse() == null ? null : word(finding.fieldUse()),
          orNull(finding.lines().stream().limit(MOST_LINES).toList()),
          finding.lines().size() > MOST_LINES ? true : null);
    }

    private static List<String> sorted(Stream<String> words) {
      return words.distinct().sorted().toList();
    }

    private static <T> @Nullable List<T> orNull(List<T> items) {
      return items.isEmpty() ? null : items;
    }

    private static String word(Enum<?> constant) {
      return constant.name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * @param total the objects found, on all pages
   */
  record Result(
      List<String> libraries,
      List<String> notSeen,
      int total,
      List<Row> data,
      int count,
      boolean truncated) {}

  private final Sources sources;

  @Inject
  WhereUsed(Sources sources) {
    this.sources = sources;
  }

  @Override
  public Optional<BuiltInToolset> builtInToolset() {
    return Optional.of(BuiltInToolset.DEVELOPMENT);
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    ImpactAnalysis.Answer answer = analyse(arguments, call);
    answer.warnings().forEach(call::warn);
    if (answer.findings().isEmpty()) {
      call.warn("No use was found. That does not prove that there is none: see not_seen.");
    }
    Page<Finding> page = arguments.page(call, part -> Page.of(answer.findings(), part));
    return new Result(
        answer.libraries(),
        answer.notSeen(),
        answer.findings().size(),
        page.map(Row::of),
        page.count(),
        page.truncated());
  }

  private ImpactAnalysis.Answer analyse(Arguments arguments, Call call) {
    VisibleCatalog catalog = call.catalog();
    Library library = catalog.existingLibrary(arguments.schema());
    String name = VisibleCatalog.catalogName(arguments.object());
    ImpactAnalysis analysis =
        new ImpactAnalysis(
            call.session(),
            sources,
            call.settings().tools().programs(),
            Objects.requireNonNullElse(arguments.libraries(), List.of()));
    Optional<Table> table =
        arguments.type() == Type.PROGRAM
            ? Optional.empty()
            : catalog.findTable(library.name(), arguments.object());
    List<Program> programs =
        arguments.type() == Type.FILE || (table.isPresent() && arguments.field() != null)
            ? List.of()
            : table.isPresent()
                ? analysis.programsIfReadable(library)
                : ImpactAnalysis.programsIn(call.session(), library);
    List<Program> named = programs.stream().filter(one -> one.name().equals(name)).toList();
    if (table.isPresent()) {
      if (!named.isEmpty()) {
        call.warn("A program has this name too. For its callers, give the type program.");
      }
      return ofFile(analysis, table.get(), arguments.field(), call);
    }
    if (named.isEmpty()) {
      String noProgram =
          NearNames.advising(
              "No program %s/%s was found.".formatted(library.systemName(), name),
              name,
              programs.stream().map(Program::name).toList());
      String noTable = catalog.noSuchTable(library.name(), arguments.object());
      throw Failure.notFound(
          arguments.type() == null
              ? noTable + " " + noProgram
              : arguments.type() == Type.FILE ? noTable : noProgram);
    }
    if (arguments.field() != null) {
      throw Failure.badParams(name + " is a program, and only a file has fields.");
    }
    return analysis.ofPrograms(named);
  }

  private static ImpactAnalysis.Answer ofFile(
      ImpactAnalysis analysis, Table table, @Nullable String field, Call call) {
    if (table.kind().isViewOrLogicalFile() || table.kind() == TableKind.ALIAS) {
      call.warn(
          "%s has no rows of its own. For all that uses its data, ask about the table under it."
              .formatted(table.qualifiedName()));
    }
    if (field == null) {
      return analysis.ofFile(table, null);
    }
    String name = VisibleCatalog.catalogName(field);
    List<Column> columns = call.catalog().columns(call.catalog().target(table));
    return analysis.ofFile(
        table,
        Column.find(name, columns)
            .orElseThrow(
                () ->
                    Failure.notFound(
                        NearNames.advising(
                            "%s has no field %s.".formatted(table.qualifiedName(), name),
                            name,
                            columns.stream().map(Column::name).toList()))));
  }
}
