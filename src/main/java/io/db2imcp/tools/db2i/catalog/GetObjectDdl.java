package io.db2imcp.tools.db2i.catalog;

import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.session.VisibleDdl;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.PagedText;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Docs;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import jakarta.enterprise.context.Dependent;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = GetObjectDdl.NAME,
    title = "Get Object DDL",
    description =
        "Returns the SQL that would create an object again, such as a view's query or a routine's"
            + " body. It works for DDS files too, and changes nothing.")
public class GetObjectDdl implements Db2iTool<GetObjectDdl.Arguments, GetObjectDdl.Result> {
  public static final String NAME = "get_object_ddl";

  enum Type {
    TABLE,
    VIEW,
    INDEX,
    ALIAS,
    TRIGGER,
    FUNCTION,
    PROCEDURE,
    SEQUENCE
  }

  record Arguments(
      @Doc(Docs.SCHEMA) @Bounds(max = Docs.NAME) @Nullable String schema,
      @Doc("The object, by its SQL name, system name or specific name.")
          @Bounds(min = 1, max = Docs.NAME)
          String object,
      @Doc("A physical file is a TABLE, and a logical file a VIEW.") Type type,
      @Doc(PagedText.OFFSET) @Bounds(min = 0) @Nullable Integer offset) {}

  record Result(String schema, String object, Type type, String ddl) implements PagedText {
    @Override
    public String pagedText() {
      return ddl;
    }
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    String library = call.catalog().library(arguments.schema());
    String ddl =
        new VisibleDdl(call.session(), false, call::warn)
            .of(library, arguments.object(), arguments.type().name());
    return new Result(
        library,
        VisibleCatalog.catalogName(arguments.object()),
        arguments.type(),
        PagedText.from(arguments.offset(), ddl, call));
  }
}
