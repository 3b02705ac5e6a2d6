package io.db2imcp.tools.db2i.business;

import io.db2imcp.config.Settings;
import io.db2imcp.search.DataFinder;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = FindData.NAME,
    title = "Find Data",
    description =
        "Start here. Give the user's question, or a few words of it, and get the tables and files that most likely hold the answer, each with its matching columns, key, joins and metrics.")
public record FindData(DataFinder finder) implements Db2iTool<FindData.Arguments, FindData.Result> {
  public static final String NAME = "find_data";

  private static final int DEFAULT_LIMIT = 5;
  private static final int MAX_LIMIT = 25;

  /** It shows what these show, so an operator who has switched one of them off must ask for it. */
  private static final List<String> SHOWS_AS_MUCH_AS =
      List.of("search_tables", "search_columns", "describe_table");

  record Arguments(
      @Doc("In plain words, such as: unpaid invoices by customer.") @Bounds(min = 1, max = 1000)
          String question,
      @Doc("Search only this library.") @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc("The most files to return, up to 25. Default: 5.") @Bounds(min = 1)
          @Nullable Integer limit) {}

  record Result(
      @Doc("The question's words that no file has. The files may then be about something else.")
          @OmitIfNull
          @Nullable List<String> unmatchedWords,
      @Doc("The best first.") List<FileRow> data,
      int count,
      @Doc("True if more files match, though no better than these.") boolean truncated,
      List<String> searchedSchemas) {}

  @Inject
  public FindData {}

  /** Whether the caller has this tool, and not one from YAML that has its name. */
  public static boolean isOffered(GrantedTools granted) {
    return granted.find(NAME).filter(tool -> !tool.isFromYaml()).isPresent();
  }

  @Override
  public boolean isOn(Settings settings) {
    return settings.tools().enabled().contains(NAME)
        || Collections.disjoint(settings.tools().disabled(), SHOWS_AS_MUCH_AS);
  }

  @Override
  public boolean yieldsItsName() {
    return true;
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    String library =
        arguments.schema() == null ? null : VisibleCatalog.catalogName(arguments.schema());
    List<String> disabled = call.settings().tools().disabled();
    DataFinder.Request request =
        new DataFinder.Request(
            arguments.question(),
            library,
            Math.min(MAX_LIMIT, Objects.requireNonNullElse(arguments.limit(), DEFAULT_LIMIT)),
            call.granted().has(ListMetrics.NAME),
            !disabled.contains("profile_table"));
    DataFinder.Findings found = finder.find(call.session(), request, call::warn);
    if (found.files().isEmpty() && !found.libraries().isEmpty()) {
      call.warn(
          Optional.ofNullable(library)
              .flatMap(call.catalog()::missingLibrary)
              .orElse(
                  "No file matches. Try other words for the subject, in the language of the files' descriptions, or another schema."));
    }
    List<FileRow> rows =
        found.files().stream()
            .map(file -> FileRow.of(file, !disabled.contains("get_table_constraints")))
            .toList();
    call.facts().rows(rows.size(), found.truncated());
    return new Result(
        found.unknownWords().isEmpty() ? null : found.unknownWords(),
        rows,
        rows.size(),
        found.truncated(),
        found.libraries());
  }
}
