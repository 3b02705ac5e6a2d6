package io.db2imcp.tools.ibmi;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import io.db2imcp.catalog.dependency.RelatedObject;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = "get_related_objects",
    title = "Get Related Objects",
    description =
        "Lists what depends on a file: views, logical files, indexes, foreign keys, triggers and"
            + " routines. Use it to judge what a change would affect, or to find tables to join.")
class GetRelatedObjects
    implements DiscoveryTool<GetRelatedObjects.Arguments, GetRelatedObjects.Result> {
  private static final int SYSTEM_NAME = 10;

  enum Type {
    ALIAS,
    FOREIGN_KEY,
    FUNCTION,
    HISTORY_TABLE,
    INDEX,
    KEYED_LOGICAL_FILE,
    LOGICAL_FILE,
    MASK,
    MATERIALIZED_QUERY_TABLE,
    PERMISSION,
    PROCEDURE,
    TEXT_INDEX,
    TRIGGER,
    VARIABLE,
    VIEW,
    XML_SCHEMA;

    @JsonValue
    String inCatalog() {
      return name().replace('_', ' ');
    }
  }

  record Arguments(
      @Doc("The library's system name.") @Bounds(min = 1, max = SYSTEM_NAME) String libraryName,
      @Doc("The file's system name: SYSTEM_TABLE_NAME in list_tables_in_schema.")
          @Bounds(min = 1, max = SYSTEM_NAME)
          String fileName,
      @Doc("Only dependents of this type. Default: all.") @Nullable Type objectTypeFilter,
      @Doc(Paging.OFFSET) @Bounds(min = 0) @Nullable Integer offset) {}

  public record Row(
      @JsonProperty("SOURCE_SCHEMA_NAME") @OmitIfNull @Nullable String sourceSchemaName,
      @JsonProperty("SOURCE_SQL_NAME") @OmitIfNull @Nullable String sourceSqlName,
      @JsonProperty("SQL_OBJECT_TYPE") String type,
      @JsonProperty("SCHEMA_NAME") @OmitIfNull @Nullable String schemaName,
      @JsonProperty("SQL_NAME") @OmitIfNull @Nullable String sqlName,
      @JsonProperty("LIBRARY_NAME") @OmitIfNull @Nullable String libraryName,
      @JsonProperty("SYSTEM_NAME") @OmitIfNull @Nullable String systemName,
      @JsonProperty("OBJECT_OWNER") @OmitIfNull @Nullable String owner,
      @JsonProperty("LONG_COMMENT") @OmitIfNull @Nullable String longComment,
      @JsonProperty("OBJECT_TEXT") @OmitIfNull @Nullable String text,
      @JsonProperty("LAST_ALTERED") @OmitIfNull @Nullable String lastAltered) {
    static Row of(RelatedObject related) {
      return new Row(
          related.sourceSchemaName(),
          related.sourceSqlName(),
          related.type(),
          related.schemaName(),
          related.sqlName(),
          related.libraryName(),
          related.systemName(),
          related.owner(),
          related.longComment(),
          related.text(),
          related.lastAltered());
    }
  }

  record Result(List<Row> data, @JsonProperty("rowCount") int rowCount) implements IbmResult {
    @Override
    public String text(Notes notes) {
      return data.isEmpty()
          ? "No dependent objects found.\n"
              + notes.closing()
              + "\n\nNote: an alias, a program-described file and a missing file give no rows either."
          : "Found "
              + rowCount
              + " dependent object(s).\n"
              + notes.closingWith("Related objects", data);
    }
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    VisibleCatalog catalog = call.catalog();
    Type type = arguments.objectTypeFilter();
    List<Row> rows =
        catalog
            .findTable(catalog.library(arguments.libraryName()), arguments.fileName(), call::warn)
            .stream()
            .flatMap(table -> call.lists().relatedObjects(table).stream())
            .filter(related -> type == null || related.type().equals(type.inCatalog()))
            .skip(Objects.requireNonNullElse(arguments.offset(), 0))
            .map(Row::of)
            .toList();
    if (arguments.offset() != null && arguments.offset() > 0) {
      call.warn("Up to %d objects are left out by the offset.".formatted(arguments.offset()));
    }
    call.facts().rows(rows.size(), false);
    return new Result(rows, rows.size());
  }
}
