package io.db2imcp.tools.db2i.history;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.history.HostTime;
import io.db2imcp.catalog.history.JournalEntry;
import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.config.Settings;
import io.db2imcp.config.ToolSettings;
import io.db2imcp.failure.Failure;
import io.db2imcp.history.Change;
import io.db2imcp.history.History;
import io.db2imcp.history.RowHistory;
import io.db2imcp.limit.Allowances;
import io.db2imcp.query.JsonRows;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Resumable;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.TimeArgument;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "row_history",
    title = "Row History",
    description =
        "Shows who changed one row, when, with which job and program, and the values before and"
            + " after, newest first. The row may be deleted. It reads the journal, or a temporal"
            + " table's history. An empty list does not mean that nothing changed: read the warnings.")
class GetRowHistory implements Db2iTool<GetRowHistory.Arguments, GetRowHistory.Result> {
  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc("The table or file, by its SQL name or its system name.")
          @Bounds(min = 1, max = Docs.NAME)
          String table,
      @Doc("The row's key columns with their stored values, such as {\"CUSTNO\": 1001}.")
          Map<String, @Nullable Object> key,
      @Doc(
              "The start, in the system's local time: YYYY-MM-DD, or YYYY-MM-DD HH:MM:SS. Default for a journal: 7 days before the end. A long period is slow on a busy file.")
          @Nullable String since,
      @Doc("The end, in the same form. Default: now.") @Nullable String until,
      @Doc("journal or temporal. Default: temporal for a temporal table.") @Nullable String source,
      @Doc("The most changes to return. The server has a default and a cap.") @Bounds(min = 1)
          @Nullable Integer limit) {}

  public record Row(
      String time,
      @Doc(
              "insert, update, delete or rollback. Under a row rule, also insert_or_update and delete_or_update.")
          String action,
      @Doc("A later rollback undid this change.") @OmitIfNull @Nullable Boolean rolledBack,
      @Nullable String user,
      @Nullable String job,
      @Nullable String program,
      @Doc("Why values are missing.") @OmitIfNull @Nullable String note,
      @Doc("The changed columns; all, if there is no after.") @OmitIfNull
          @Nullable Map<String, @Nullable Object> before,
      @OmitIfNull @Nullable Map<String, @Nullable Object> after) {
    static Row of(Change change, VisibleCatalog catalog) {
      JournalEntry.Author author = change.author();
      String library = author.programLibrary();
      return new Row(
          change.time(),
          word(change.action()),
          change.rolledBack() ? true : null,
          author.user(),
          author.job(),
          author.program() != null && library != null && catalog.sees(library)
              ? library + "/" + author.program()
              : author.program(),
          change.note(),
          byName(change.before()),
          byName(change.after()));
    }
  }

  record Result(
      String schema,
      String table,
      String source,
      @Doc("Earlier changes were not looked for.") @OmitIfNull @Nullable String searchedFrom,
      @Doc("How far back the journal has this file's changes.") @OmitIfNull
          @Nullable String availableFrom,
      int count,
      boolean truncated,
      List<Row> data)
      implements Resumable {
    @Override
    public Optional<String> howToGetTheRest(Call call) {
      return Optional.of("Call again with until set to the time of the oldest change shown.");
    }
  }

  private final RowHistory histories;
  private final int journalRate;
  private final Allowances journalReads;

  @Inject
  GetRowHistory(RowHistory histories, Settings settings) {
    this.histories = histories;
    journalRate = settings.tools().journalRate();
    journalReads = new Allowances(journalRate, Duration.ofMinutes(1), Long.MAX_VALUE);
  }

  @Override
  public Optional<BuiltInToolset> builtInToolset() {
    return Optional.of(BuiltInToolset.HISTORY);
  }

  @Override
  public Set<String> boundArguments() {
    return Set.of("key");
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    LocalDateTime since = TimeArgument.start("since", arguments.since());
    LocalDateTime until = TimeArgument.end("until", arguments.until());
    if (since != null && until != null && since.isAfter(until)) {
      throw Failure.badParams("since is later than until.");
    }
    if (arguments.key().values().stream().anyMatch(Objects::isNull)) {
      throw Failure.badParams(
          "key needs a text or a number for each column, and cannot take null.");
    }
    History history =
        histories.of(
            call.session(),
            new RowHistory.Request(
                arguments.schema(),
                arguments.table(),
                arguments.key(),
                since,
                until,
                source(arguments.source()),
                call.settings().query().rowLimit(arguments.limit()),
                () -> spendJournalRead(call.session().system().name())));
    history.warnings().forEach(call::warn);
    call.facts().rows(history.changes().size(), history.cut());
    VisibleCatalog catalog = call.catalog();
    return new Result(
        history.table().library().name(),
        history.table().name(),
        word(history.source()),
        history.searchedFrom() == null ? null : HostTime.text(history.searchedFrom()),
        history.availableFrom() == null ? null : HostTime.text(history.availableFrom()),
        history.changes().size(),
        history.cut(),
        history.changes().stream().map(change -> Row.of(change, catalog)).toList());
  }

  private static History.@Nullable Source source(@Nullable String given) {
    if (given == null || given.isBlank()) {
      return null;
    }
    return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(History.Source.class, given.strip()))
        .orElseThrow(() -> Failure.badParams("source must be journal or temporal."));
  }

  /** IBM warns that frequent reads of a journal can slow the jobs that write to it. */
  private void spendJournalRead(String system) {
    OptionalLong wait = journalReads.spend(system);
    if (wait.isPresent()) {
      throw new Failure(
          Failure.Kind.RATE_LIMITED,
          "The journals of this system are read for at most %d calls a minute (%s). Try again in %d seconds."
              .formatted(journalRate, ToolSettings.JOURNAL_RATE, wait.getAsLong()));
    }
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static @Nullable Map<String, @Nullable Object> byName(
      @Nullable Map<Column, @Nullable Object> values) {
    if (values == null) {
      return null;
    }
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    values.forEach((column, value) -> named.put(column.name(), JsonRows.exact(value)));
    return named;
  }
}
