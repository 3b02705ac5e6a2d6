package io.db2imcp.tools.db2i.operations;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import io.db2imcp.business.Business;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.operations.PackTool;
import io.db2imcp.config.BuiltInToolset;
import io.db2imcp.config.QuerySettings;
import io.db2imcp.session.OperationsReport;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.DefinedTools;
import io.db2imcp.tools.Resumable;
import io.db2imcp.tools.Tool;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.catalog.TableArguments;
import io.db2imcp.tools.schema.Schemas;
import io.db2imcp.tools.schema.ToolJson;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The tools of the operations pack. They are the same whatever YAML the operator has loaded. */
@Dependent
class OperationsTools implements DefinedTools {

  /** Each tool's schema comes from the pack, and has been checked before these are bound. */
  record Arguments(@JsonAnySetter Map<String, Object> values) {}

  private record Result(
      List<String> notes, List<Map<String, Object>> data, int count, boolean truncated)
      implements Resumable {
    @Override
    public Optional<String> howToGetTheRest(Call call) {
      return Optional.ofNullable(call.tool())
          .filter(tool -> tool.declares("before"))
          .map(tool -> "Call again with before set to the lowest position shown.");
    }
  }

  @Override
  public List<Tool<?, ?>> of(Business business) {
    return PackTool.ALL.stream().<Tool<?, ?>>map(Packed::new).toList();
  }

  private record Packed(PackTool tool) implements Db2iTool<Arguments, Result> {
    @Override
    public Spec<Arguments, Result> spec() {
      return new Spec<>(
          tool.name(), tool.title(), tool.description(), Arguments.class, Result.class);
    }

    @Override
    public ObjectNode argumentSchema() {
      ObjectNode schema =
          tool.takesTable() ? Schemas.ofArguments(TableArguments.class) : Schemas.typed("object");
      schema
          .withObjectProperty("properties")
          .setAll(ToolJson.MAPPER.<ObjectNode>valueToTree(tool.arguments()));
      tool.required().forEach(name -> schema.withArrayProperty("required").add(name));
      return schema;
    }

    @Override
    public Optional<BuiltInToolset> builtInToolset() {
      return Optional.of(BuiltInToolset.OPERATIONS);
    }

    @Override
    public Result call(Arguments arguments, Call call) {
      Map<String, Object> given = arguments.values();
      QuerySettings settings = call.settings().query();
      Integer limit =
          given.get("limit") instanceof Number number
              ? (int) Math.min(number.longValue(), Integer.MAX_VALUE)
              : null;
      OperationsReport report =
          new OperationsReport(
              call.session(), settings.allowedFunctions(), settings.rowLimit(limit));
      report.run(tool, given, tool.takesTable() ? table(given, call) : null);
      report.warnings().forEach(call::warn);
      return new Result(report.notes(), report.rows(), report.rows().size(), report.isTruncated());
    }

    private static Table table(Map<String, Object> given, Call call) {
      VisibleCatalog catalog = call.catalog();
      Table table =
          catalog.target(
              catalog.table(
                  catalog.library((String) given.get("schema")),
                  String.valueOf(given.get("table"))));
      if (table.kind().isViewOrLogicalFile()) {
        call.warn(
            "%s has no rows of its own. Ask about the table under it too."
                .formatted(table.qualifiedName()));
      }
      return table;
    }
  }
}
