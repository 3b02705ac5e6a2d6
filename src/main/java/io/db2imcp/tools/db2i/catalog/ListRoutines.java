package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.routine.Routine;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.session.VisibleRoutines;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "list_routines",
    title = "List Routines",
    description =
        "Lists a library's procedures and functions, a row for each overload. A function often"
            + " holds a business rule that is better called than written again.")
class ListRoutines implements Db2iTool<ListRoutines.Arguments, ListRoutines.Result> {
  enum Type {
    PROCEDURE,
    FUNCTION
  }

  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc(Docs.FILTER) @Bounds(max = Docs.NAME) @Nullable String filter,
      @Doc("Default: both.") @Nullable Type type,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging {}

  public record Row(
      String schema,
      String name,
      String specificName,
      @Doc("PROCEDURE, SCALAR FUNCTION or TABLE FUNCTION.") String type,
      @Nullable String language,
      @Nullable String externalName,
      @Nullable String sqlDataAccess,
      @Nullable Integer resultSets,
      int parameterCount,
      @Nullable String text,
      @Nullable String lastAltered) {
    static Row of(Routine routine, VisibleCatalog catalog) {
      String program = routine.externalName();
      return new Row(
          routine.library(),
          routine.name(),
          routine.specificName(),
          routine.kind().name().replace('_', ' '),
          routine.language(),
          program == null || catalog.seesProgram(program) ? program : null,
          routine.dataAccess(),
          routine.resultSets(),
          routine.parameterCount(),
          routine.text(),
          routine.lastAltered());
    }
  }

  record Result(String schema, List<Row> data, int count, boolean truncated) {}

  @Override
  public Result call(Arguments arguments, Call call) {
    VisibleCatalog catalog = call.catalog();
    VisibleRoutines routines = call.lists().routines(catalog.existingLibrary(arguments.schema()));
    NameFilter filter = NameFilter.parse(arguments.filter());
    String type = Objects.toString(arguments.type(), null);
    Page<Routine> page = arguments.page(call, part -> routines.list(filter, type, part));
    return new Result(
        routines.library().name(),
        page.map(routine -> Row.of(routine, catalog)),
        page.count(),
        page.truncated());
  }
}
