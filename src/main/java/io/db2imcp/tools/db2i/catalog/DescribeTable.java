package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Members;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.SearchText;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.CountsRows;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Meaning;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = DescribeTable.NAME,
    title = "Describe Table",
    description =
        "Lists the columns of a table, view or file, with their types and descriptions, and gives"
            + " its key. Read it before writing SQL: names on IBM i are often short codes.")
public record DescribeTable(Queries queries)
    implements Db2iTool<DescribeTable.Arguments, DescribeTable.Result> {
  public static final String NAME = "describe_table";

  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc(Docs.TABLE) @Bounds(min = 1, max = Docs.NAME) String table,
      @Doc("Only the columns whose names or texts have all of these words.")
          @Bounds(max = Docs.NAME)
          @Nullable String filter,
      @Doc("The most columns to return. Default: all.") @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging.WholeByDefault {}

  record Result(
      @Doc("The table that was found, under the names that the catalog has.") @OmitIfNull
          SearchTables.@Nullable Row table,
      @Doc("Conditions that most queries on this table need.") @OmitIfNull
          @Nullable List<Meaning.Filter> filters,
      List<TableContext.Field> data,
      int count,
      @OmitIfNull @Nullable Boolean truncated,
      @Doc("How many columns the table has, if some are not shown.") @OmitIfNull
          @Nullable Integer totalColumns,
      @Doc("By column: the mask that hides its values from you.") @OmitIfNull
          @Nullable Map<String, String> masked,
      @Doc("The primary key, or the key of a DDS file, which need not be unique.") @OmitIfNull
          @Nullable List<String> key,
      @Doc("Further keys of a DDS file that are unique, as a logical file over it ensures.")
          @OmitIfNull
          @Nullable List<List<String>> uniqueKeys,
      @Doc("For a logical file: the files whose rows it shows.") @OmitIfNull
          @Nullable List<String> physicalFiles,
      @Doc("True for a logical file that shows only some of those rows.") @OmitIfNull
          @Nullable Boolean omitsRows,
      @Doc("Given when the file has several. A query reads only the first that was added.")
          @OmitIfNull
          @Nullable List<Members.Member> members,
      @OmitIfNull @Nullable String businessDescription,
      @OmitIfNull @Nullable List<Meaning.Relation> relations)
      implements CountsRows {
    static final Result NONE =
        new Result(
            null, null, List.of(), 0, null, null, null, null, null, null, null, null, null, null);

    static Result of(
        SearchTables.Row found,
        TableContext table,
        Page<TableContext.Field> page,
        Map<String, String> masked) {
      return new Result(
          found,
          table.filters(),
          page.rows(),
          page.count(),
          page.truncated() ? true : null,
          page.count() < table.columns().size() ? table.columns().size() : null,
          masked.isEmpty() ? null : masked,
          table.key(),
          table.uniqueKeys(),
          table.physicalFiles(),
          table.omitsRows(),
          table.members(),
          table.businessDescription(),
          table.relations());
    }

    @Override
    public Result cutTo(int rows) {
      return new Result(
          table,
          filters,
          data,
          rows,
          true,
          Objects.requireNonNullElse(totalColumns, count),
          masked,
          key,
          uniqueKeys,
          physicalFiles,
          omitsRows,
          members,
          businessDescription,
          relations);
    }
  }

  @Inject
  public DescribeTable {}

  @Override
  public Result call(Arguments arguments, Call call) {
    call.facts().rows(0, false);
    return new TableArguments(arguments.schema(), arguments.table())
        .find(call)
        .map(named -> describe(named, arguments, call))
        .orElse(Result.NONE);
  }

  private Result describe(Table named, Arguments arguments, Call call) {
    TableContext table = TableContext.of(named, call, queries);
    ListTables.Row row = ListTables.Row.of(named, call.catalog().annotations());
    return Result.of(
        new SearchTables.Row(named.library().name(), row),
        table,
        arguments.page(call, part -> Page.of(matching(table, arguments.filter(), call), part)),
        masks(named, call));
  }

  /** The columns are worth having even where the guard would refuse to read the table. */
  private Map<String, String> masks(Table table, Call call) {
    Map<String, String> rules = new TreeMap<>();
    try {
      queries
          .maskedColumns(call.session(), table)
          .forEach((column, rule) -> rules.put(column.name(), rule.word()));
    } catch (Failure failure) {
      call.warn("It is not known which columns are masked. " + failure.getMessage());
    }
    return rules;
  }

  private static List<TableContext.Field> matching(
      TableContext table, @Nullable String filter, Call call) {
    SearchText words = SearchText.parse(filter).singular();
    List<TableContext.Field> found =
        table.columns().stream()
            .filter(
                column ->
                    words.isIn(
                        column.columnName(),
                        column.systemColumnName(),
                        column.columnText(),
                        column.columnHeading(),
                        column.businessDescription()))
            .toList();
    if (found.isEmpty() && filter != null) {
      call.warn(
          "No column matched. Try fewer words or an abbreviation such as QTY, or leave out filter.");
    }
    return found;
  }
}
