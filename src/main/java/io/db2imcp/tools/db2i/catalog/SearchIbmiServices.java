package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.SearchText;
import io.db2imcp.catalog.host.ServiceDirectory;
import io.db2imcp.sql.Names;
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
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "search_ibmi_services",
    title = "Search IBM i Services",
    description =
        "Finds IBM's SQL services on this system: views and functions for jobs, PTFs, storage,"
            + " security and more, each with an example. Use it rather than guess a service's name.")
record SearchIbmiServices(ServiceDirectory directory)
    implements Db2iTool<SearchIbmiServices.Arguments, SearchIbmiServices.Result> {
  private static final int MAX_NAMED = 8;

  record Arguments(
      @Doc("Words that must all occur in the service's name or category.") @Bounds(max = 500)
          @Nullable String query,
      @Doc("One category, such as JOURNAL. Give no argument to list the categories.")
          @Bounds(max = Docs.NAME)
          @Nullable String category,
      @Doc("Give IBM's example of each service. Default: true.") @Nullable Boolean includeExample,
      @Doc("Look for the words in the examples too. Default: false.")
          @Nullable Boolean searchExamples,
      @Doc(Docs.LIMIT) @Bounds(min = 1) @Nullable Integer limit,
      @Doc(Docs.OFFSET) @Bounds(min = 0) @Nullable Integer offset)
      implements Paging {}

  record Category(String category, long count) {}

  public record Row(
      String serviceName,
      String category,
      String schema,
      @Nullable String sqlObjectType,
      @Nullable String systemObjectName,
      @Nullable String earliestRelease,
      @Nullable Integer initialDb2GroupLevel,
      @Nullable Integer latestDb2GroupLevel,
      @OmitIfNull @Nullable String example) {
    static Row of(ServiceDirectory.Entry service, boolean withExample) {
      return new Row(
          service.name(),
          service.category(),
          service.library(),
          service.objectType(),
          service.systemName(),
          service.earliestRelease(),
          service.initialLevel(),
          service.latestLevel(),
          withExample ? service.example() : null);
    }
  }

  record Result(
      @OmitIfNull @Nullable List<Category> categories,
      @OmitIfNull @Nullable List<Row> data,
      int count,
      @OmitIfNull @Nullable Boolean truncated,
      @OmitIfNull @Nullable String hint) {}

  @Inject
  SearchIbmiServices {}

  @Override
  public Result call(Arguments arguments, Call call) {
    List<ServiceDirectory.Entry> all = call.lists().services(directory);
    String query = folded(arguments.query());
    String category = folded(arguments.category());
    if (query.isEmpty() && category.isEmpty()) {
      List<Category> categories = categories(all);
      call.facts().rows(categories.size(), false);
      return new Result(categories, null, categories.size(), null, null);
    }
    boolean inExamples = Boolean.TRUE.equals(arguments.searchExamples());
    List<ServiceDirectory.Entry> among =
        all.stream()
            .filter(service -> category.isEmpty() || folded(service.category()).equals(category))
            .toList();
    List<ServiceDirectory.Entry> exact =
        among.stream()
            .filter(
                service ->
                    Stream.of(query.split("\\s+")).allMatch(text(service, inExamples)::contains))
            .toList();
    List<ServiceDirectory.Entry> near = near(SearchText.parse(query).singular(), among, exact);
    List<ServiceDirectory.Entry> found = exact.isEmpty() ? near : exact;
    if (exact.isEmpty() && !near.isEmpty()) {
      call.warn("No service has all of these words. The names of these have some of them.");
    }
    Page<ServiceDirectory.Entry> page = arguments.page(call, part -> Page.of(found, part));
    boolean withExample = !Boolean.FALSE.equals(arguments.includeExample());
    return new Result(
        null,
        page.map(service -> Row.of(service, withExample)),
        page.count(),
        page.truncated(),
        hint(exact, near));
  }

  /** The other services whose names have any of the words, those with the most words first. */
  private static List<ServiceDirectory.Entry> near(
      SearchText words, List<ServiceDirectory.Entry> among, List<ServiceDirectory.Entry> exact) {
    return among.stream()
        .filter(service -> !exact.contains(service) && words.countIn(service.name()) > 0)
        .sorted(
            Comparator.comparingLong(
                    (ServiceDirectory.Entry service) ->
                        -words.countIn(service.name(), service.category(), service.example()))
                .thenComparingInt(service -> service.name().length()))
        .toList();
  }

  private static @Nullable String hint(
      List<ServiceDirectory.Entry> exact, List<ServiceDirectory.Entry> near) {
    if (near.isEmpty()) {
      return exact.isEmpty()
          ? "Nothing matched. Try another word or search_examples, or give no argument to list the categories."
          : null;
    }
    return exact.isEmpty()
        ? null
        : near.stream()
            .limit(MAX_NAMED)
            .map(ServiceDirectory.Entry::name)
            .collect(Collectors.joining(", ", "These have some of the words: ", "."));
  }

  private static List<Category> categories(List<ServiceDirectory.Entry> services) {
    Map<String, Long> counts =
        services.stream()
            .collect(
                Collectors.groupingBy(
                    ServiceDirectory.Entry::category, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .map(count -> new Category(count.getKey(), count.getValue()))
        .toList();
  }

  private static String text(ServiceDirectory.Entry service, boolean withExample) {
    return folded(service.name() + " " + service.category())
        + " "
        + (withExample ? folded(service.example()) : "");
  }

  private static String folded(@Nullable String text) {
    return text == null ? "" : Names.fold(text.strip());
  }
}
