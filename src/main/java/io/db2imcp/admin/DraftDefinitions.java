package io.db2imcp.admin;

import io.db2imcp.catalog.NameFilter;
import io.db2imcp.definitions.yaml.YamlFile;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.draft.Draft;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.schema.Bounds;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** For the {@code draft} command: guesses at the business YAML of a library. */
@Dependent
@ToolInfo(
    name = DraftDefinitions.NAME,
    title = "Draft Definitions",
    description = "Drafts business YAML for a library, from its catalog and a sample of its rows.")
public record DraftDefinitions(Queries queries)
    implements CommandTool<DraftDefinitions.Arguments, DraftDefinitions.Result> {
  public static final String NAME = "draft_definitions";

  /** As the command's options. */
  public record Arguments(
      String library,
      String tables,
      List<String> joinTo,
      @Bounds(min = 1, max = Draft.MAX_ROWS) int rows) {}

  /** The text of a file. */
  public record Result(String yaml) {}

  @Inject
  public DraftDefinitions {}

  @Override
  public Result call(Arguments arguments, Call call) {
    AtomicLong steps = new AtomicLong();
    Consumer<String> progress =
        text -> call.request().progress().report(steps.incrementAndGet(), text);
    String yaml =
        new Draft(call.session(), queries, progress)
            .of(
                arguments.library(),
                NameFilter.parse(arguments.tables()),
                arguments.joinTo(),
                arguments.rows());
    if (yaml.getBytes(StandardCharsets.UTF_8).length <= YamlFile.MAX_BYTES) {
      return new Result(yaml);
    }
    String tooLarge =
        "This draft is too large to load. Divide it, or draft fewer tables with --tables.";
    progress.accept(tooLarge);
    return new Result("# " + tooLarge + "\n" + yaml);
  }
}
