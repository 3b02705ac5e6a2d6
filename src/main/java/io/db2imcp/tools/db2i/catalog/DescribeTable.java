package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Members;
import io.db2imcp.query.Queries;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Meaning;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = DescribeTable.NAME,
    title = "Describe Table",
    description =
        "Lists the columns of a table, view or file, with their types and descriptions, and gives"
            + " its key. Read it before writing SQL: names on IBM i are often short codes.")
public record DescribeTable(Queries queries)
    implements Db2iTool<TableArguments, DescribeTable.Result> {
  public static final String NAME = "describe_table";

  record Result(
      @Doc("Conditions that most queries on this table need.") @OmitIfNull
          @Nullable List<Meaning.Filter> filters,
      List<TableContext.Field> data,
      int count,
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
      @OmitIfNull @Nullable List<Meaning.Relation> relations) {
    static final Result NONE =
        new Result(null, List.of(), 0, null, null, null, null, null, null, null);

    static Result of(TableContext table) {
      return new Result(
          table.filters(),
          table.columns(),
          table.columns().size(),
          table.key(),
          table.uniqueKeys(),
          table.physicalFiles(),
          table.omitsRows(),
          table.members(),
          table.businessDescription(),
          table.relations());
    }
  }

  @Inject
  public DescribeTable {}

  @Override
  public Result call(TableArguments arguments, Call call) {
    call.facts().rows(0, false);
    return arguments
        .find(call)
        .map(table -> Result.of(TableContext.of(table, call, queries)))
        .orElse(Result.NONE);
  }
}
