package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.index.AccessPath;
import io.db2imcp.catalog.index.IndexAdvice;
import io.db2imcp.catalog.index.KeyColumn;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.db2i.TimeArgument;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "index_advice",
    title = "Index Advice",
    description =
        "Lists the indexes that Db2's optimizer wished for, the best candidates first: those for"
            + " which it used temporary indexes most. It creates nothing. Skip advice that is already"
            + " satisfied, and remember that each index slows writes.")
class AdviseIndexes implements Db2iTool<AdviseIndexes.Arguments, AdviseIndexes.Result> {

  private static final Map<String, String> REASONS =
      Map.of(
          "I1", "Row selection",
          "I2", "Ordering or grouping",
          "I3", "Row selection, and ordering or grouping",
          "I5", "Row selection by bitmap",
          "I6", "Source of statistics",
          "I8", "Projection from an encoded vector index alone");

  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc("One table, by its SQL name or its system name. Default: the whole library.")
          @Bounds(max = Docs.NAME)
          @Nullable String table,
      @Doc(
              "Only advice given since then, in the system's local time: YYYY-MM-DD, or YYYY-MM-DD HH:MM:SS.")
          @Nullable String since,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging {}

  record Reason(String code, @Nullable String description) {}

  public record Row(
      String schema,
      String table,
      List<String> keyColumns,
      String indexType,
      long timesAdvised,
      @Doc("How often a maintained temporary index stood in for it.") long mtiUsed,
      long mtiCreated,
      @Nullable String lastAdvised,
      @Nullable String lastMtiUsed,
      List<Reason> reasons,
      int rowsMerged,
      @Doc("An index, logical file or key that already serves this advice.")
          @Nullable String satisfiedBy,
      @Doc("For a person to review and run.") String createIndex) {
    static Row of(IndexAdvice advice, List<AccessPath> present) {
      return new Row(
          advice.library(),
          advice.table(),
          advice.keys().stream().map(KeyColumn::label).toList(),
          advice.type(),
          advice.timesAdvised(),
          advice.mtiUsed(),
          advice.mtiCreated(),
          advice.lastAdvised(),
          advice.lastMtiUsed(),
          advice.reasons().stream().map(code -> new Reason(code, REASONS.get(code))).toList(),
          advice.rowsMerged(),
          present.stream()
              .filter(path -> path.satisfies(advice))
              .findFirst()
              .map(path -> path.library().name() + "." + path.name())
              .orElse(null),
          advice.createStatement());
    }
  }

  record Result(
      String schema,
      @OmitIfNull @Nullable String table,
      @OmitIfNull @Nullable String since,
      List<Row> data,
      int count,
      boolean truncated) {}

  @Override
  public Result call(Arguments arguments, Call call) {
    String sinceText = StringUtils.stripToNull(arguments.since());
    LocalDateTime since = TimeArgument.start("since", sinceText);
    VisibleCatalog catalog = call.catalog();
    String schema = catalog.library(arguments.schema());
    String typed = StringUtils.stripToNull(arguments.table());
    Table table =
        typed == null
            ? null
            : new TableArguments(arguments.schema(), typed).target(call).orElse(null);
    if (typed != null && table == null) {
      return new Result(schema, VisibleCatalog.catalogName(typed), sinceText, List.of(), 0, false);
    }
    catalog.missingLibrary(schema).ifPresent(call::warn);
    String library = table == null ? schema : table.library().name();
    Page<IndexAdvice> page =
        arguments.page(call, part -> call.lists().indexAdvice(library, table, since, part));
    List<AccessPath> present =
        call.lists()
            .accessPaths(library, page.rows().stream().map(IndexAdvice::table).distinct().toList());
    return new Result(
        library,
        table == null ? null : table.name(),
        sinceText,
        page.map(advice -> Row.of(advice, present)),
        page.count(),
        page.truncated());
  }
}
