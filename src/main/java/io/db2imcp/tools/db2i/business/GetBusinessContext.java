package io.db2imcp.tools.db2i.business;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Page;
import io.db2imcp.sql.Names;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.db2i.Meaning;
import io.db2imcp.tools.db2i.Paging;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = GetBusinessContext.NAME,
    title = "Get Business Context",
    description =
        "Tells what tables and columns mean to the business, which row filters most queries need,"
            + " and how tables join where no foreign key says so. Give an entity, a table, or"
            + " neither for everything. Read it before writing SQL.")
public class GetBusinessContext
    implements Db2iTool<GetBusinessContext.Arguments, GetBusinessContext.Result> {
  public static final String NAME = "get_business_context";

  record Arguments(
      @Doc("A business entity, such as sales_order. A near name is matched too.")
          @Bounds(max = Docs.NAME)
          @Nullable String entity,
      @Doc("A table, as TABLE or LIBRARY.TABLE.") @Bounds(max = 2 * Docs.NAME + 1)
          @Nullable String table,
      @Doc("The most tables to return. Default: all.") @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging.WholeByDefault {}

  record Result(
      List<Meaning> data,
      int count,
      @OmitIfNull @Nullable Boolean truncated,
      @OmitIfNull @Nullable Boolean partialMatch,
      @OmitIfNull @Nullable List<String> availableEntities,
      @OmitIfNull @Nullable List<String> availableTables,
      @OmitIfNull @Nullable String hint) {}

  @Override
  public Traits traits() {
    return Traits.READS.withoutSystem();
  }

  /** The annotations that this tool and the business-context resource show to a caller. */
  static List<Annotation> annotations(GrantedTools granted) {
    return granted.annotations(NAME).all();
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    List<Annotation> all = annotations(call.granted());
    String entity = Objects.toString(arguments.entity(), "").strip();
    String table = Names.fold(Objects.toString(arguments.table(), "").strip());
    call.facts().rows(0, false);
    if (all.isEmpty()) {
      return new Result(
          List.of(),
          0,
          null,
          null,
          null,
          null,
          "No business context is loaded. Go by the catalog's descriptions of tables and columns.");
    }
    List<Annotation> ofTable =
        all.stream()
            .filter(annotation -> table.isEmpty() || isNamed(annotation.table(), table))
            .toList();
    EntitySearch.Found found =
        entity.isEmpty()
            ? new EntitySearch.Found(ofTable, false)
            : EntitySearch.find(entity, ofTable);
    if (found.annotations().isEmpty()) {
      return new Result(
          List.of(),
          0,
          null,
          null,
          sorted(all, Annotation::entity),
          table.isEmpty() ? null : sorted(all, annotation -> annotation.table().toString()),
          "Nothing matched. Call again with one of the available names, or with no arguments for everything.");
    }
    Page<Annotation> page = arguments.page(call, part -> Page.of(found.annotations(), part));
    String hint =
        "No entity has exactly that name. These are the nearest: %s. Check that they are what you mean."
            .formatted(String.join(", ", sorted(page.rows(), Annotation::entity)));
    return new Result(
        page.map(Meaning::of),
        page.count(),
        page.truncated() ? true : null,
        found.partial() ? true : null,
        null,
        null,
        found.partial() ? hint : null);
  }

  private static boolean isNamed(TableName name, String folded) {
    return Names.fold(name.name()).equals(folded) || Names.fold(name.toString()).equals(folded);
  }

  private static List<String> sorted(
      List<Annotation> annotations, Function<Annotation, @Nullable String> name) {
    return annotations.stream()
        .flatMap(annotation -> Stream.ofNullable(name.apply(annotation)))
        .distinct()
        .sorted()
        .toList();
  }
}
