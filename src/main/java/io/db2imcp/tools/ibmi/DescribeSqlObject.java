package io.db2imcp.tools.ibmi;

import io.db2imcp.business.Toolset;
import io.db2imcp.session.VisibleDdl;
import io.db2imcp.sql.Names;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Envelope;
import io.db2imcp.tools.PagedText;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The only one of IBM's built-in tools that is on without a setting. */
@Dependent
@ToolInfo(
    name = Toolset.IN_EVERY_SET,
    title = "Generate SQL DDL",
    description =
        "Returns the SQL that would create an object again, such as a table's keys, a view's query"
            + " or a routine's body. It works for DDS files too, and changes nothing.")
class DescribeSqlObject implements IbmTool<DescribeSqlObject.Arguments, DescribeSqlObject.Result> {
  private static final String DEFAULT_LIBRARY = "QSYS2";

  enum Type {
    ALIAS,
    CONSTRAINT,
    FUNCTION,
    INDEX,
    MASK,
    PERMISSION,
    PROCEDURE,
    SCHEMA,
    SEQUENCE,
    TABLE,
    TRIGGER,
    TYPE,
    VARIABLE,
    VIEW,
    XSR
  }

  record Arguments(
      @Doc("The object, by its SQL name, system name or specific name.")
          @Bounds(min = 1, max = NAME)
          String objectName,
      @Doc("Its library. Default: QSYS2.") @Bounds(min = 1, max = NAME)
          @Nullable String objectLibrary,
      @Doc("A physical file is a TABLE, and a logical file a VIEW. Default: TABLE.")
          @Nullable Type objectType,
      @Doc(PagedText.OFFSET) @Bounds(min = 0) @Nullable Integer offset) {}

  record Result(String sql, String objectName, String objectLibrary, String objectType)
      implements IbmResult, PagedText {
    @Override
    public String pagedText() {
      return sql;
    }

    @Override
    public String text(Notes notes) {
      return "Successfully generated SQL DDL for %s '%s' in library '%s':%s\n\n%s"
          .formatted(
              objectType, objectName, objectLibrary, notes.warningLines("-- Warning: "), sql);
    }
  }

  @Override
  public Envelope<IbmResult> envelope() {
    return IbmEnvelope.PLAIN.keeping(DescribeSqlObject::objectAskedFor);
  }

  /** From the arguments as they came: a call can fail before they are checked. */
  private static Map<String, Object> objectAskedFor(Call call) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("object_name", Objects.toString(call.arguments().get("object_name"), ""));
    fields.put(
        "object_library",
        Objects.toString(call.arguments().get("object_library"), DEFAULT_LIBRARY));
    fields.put(
        "object_type", Objects.toString(call.arguments().get("object_type"), Type.TABLE.name()));
    return fields;
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    String name = arguments.objectName();
    String typedLibrary = Objects.requireNonNullElse(arguments.objectLibrary(), DEFAULT_LIBRARY);
    Type type = Objects.requireNonNullElse(arguments.objectType(), Type.TABLE);
    // A schema lies in no library: it is itself what the caller must be allowed to see.
    String library = call.catalog().library(type == Type.SCHEMA ? name : typedLibrary);
    String ddl =
        new VisibleDdl(call.session(), true, call::warn)
            .of(library, type == Type.SCHEMA ? Names.quote(library) : name, type.name());
    return new Result(
        PagedText.from(arguments.offset(), ddl, call), name, typedLibrary, type.name());
  }
}
