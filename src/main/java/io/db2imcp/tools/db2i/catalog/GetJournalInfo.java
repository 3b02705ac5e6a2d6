package io.db2imcp.tools.db2i.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.statistics.Journaling;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.CountsRows;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "get_journal_info",
    title = "Get Journal Info",
    description =
        "Shows how each table of a library is journaled, and flags those that replication or change"
            + " data capture could not follow.")
class GetJournalInfo implements Db2iTool<LibraryArguments, GetJournalInfo.Result> {
  public record Row(
      String tableName,
      String systemTableName,
      boolean journaled,
      @Nullable String journalLibrary,
      @Nullable String journalName,
      @Nullable String journalImages,
      @Nullable String omitEntries,
      @Nullable String journalStart,
      boolean hasPrimaryKey,
      @Doc("Not journaled, or has neither a primary key nor *BOTH images.")
          boolean needsAttention) {
    static Row of(Journaling file, VisibleCatalog catalog) {
      boolean shown = file.journalLibrary() != null && catalog.sees(file.journalLibrary());
      return new Row(
          file.table(),
          file.systemTable(),
          file.journaled(),
          shown ? file.journalLibrary() : null,
          shown ? file.journal() : null,
          file.images(),
          file.omittedEntries(),
          file.start(),
          file.hasPrimaryKey(),
          file.needsAttention());
    }
  }

  record Result(
      String schema,
      List<Row> data,
      int count,
      @Doc("How many of these rows need attention.") @JsonProperty("needsAttention")
          long needsAttention,
      boolean truncated)
      implements CountsRows {
    @Override
    public Result cutTo(int rows) {
      return new Result(
          schema, data, rows, data.stream().limit(rows).filter(Row::needsAttention).count(), true);
    }
  }

  @Override
  public Result call(LibraryArguments arguments, Call call) {
    VisibleCatalog catalog = call.catalog();
    Library library = catalog.existingLibrary(arguments.schema());
    NameFilter filter = NameFilter.parse(arguments.filter());
    Page<Journaling> page =
        arguments.page(call, part -> call.lists().journaling(library, filter, part));
    return new Result(
        library.name(),
        page.map(file -> Row.of(file, catalog)),
        page.count(),
        page.rows().stream().filter(Journaling::needsAttention).count(),
        page.truncated());
  }
}
