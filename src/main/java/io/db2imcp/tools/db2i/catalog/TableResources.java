package io.db2imcp.tools.db2i.catalog;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.db2imcp.business.Annotation;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.session.VisibleDdl;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.content.Resources;
import io.db2imcp.tools.intercept.Gateway;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.schema.OmitIfNull;
import io.db2imcp.tools.schema.ToolJson;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of the default system, or its DDL, for a client to attach to a conversation. */
@Dependent
record TableResources(Queries queries, Gateway gateway) implements Resources {
  private static final Entry TABLE =
      new Entry(
          "db2i://{schema}/{table}",
          "table",
          "A table's columns and key, with their business meaning.",
          "application/json");
  private static final Entry DDL =
      new Entry(
          "db2i://{schema}/{table}/ddl",
          "table_ddl",
          "The SQL that would create a table, view or alias again.",
          "application/sql");
  private static final Pattern URI = Pattern.compile("db2i://([^/]+)/([^/]+)(/ddl)?");

  private record Described(
      @JsonUnwrapped TableContext table, @OmitIfNull @Nullable List<String> warnings) {}

  @Inject
  TableResources {}

  /** Last, since there may be thousands. */
  @Override
  public int rank() {
    return 1;
  }

  @Override
  public String howToGetTheRest() {
    return "Call describe_table, which gives the columns a page at a time.";
  }

  @Override
  public List<Entry> templates(GrantedTools granted) {
    return Stream.of(TABLE, DDL).filter(template -> granted.has(toolFor(template))).toList();
  }

  private static String toolFor(Entry template) {
    return template == DDL ? GetObjectDdl.NAME : DescribeTable.NAME;
  }

  /** A system has too many tables to list. The annotated ones are those that matter. */
  @Override
  public List<Entry> list(GrantedTools granted) {
    try {
      return granted.find(DescribeTable.NAME).stream()
          .flatMap(tool -> granted.open(tool, null).catalog().annotations().all().stream())
          .map(TableResources::entry)
          .toList();
    } catch (Failure failure) {
      // Judging a long library name can need the system, whose outage must not hide other
      // resources.
      return List.of();
    }
  }

  private static Entry entry(Annotation annotation) {
    TableName name = annotation.table();
    return new Entry(
        "db2i://" + Resources.segment(name.library()) + "/" + Resources.segment(name.name()),
        name.toString(),
        Objects.requireNonNullElse(annotation.description(), TABLE.description()),
        TABLE.mimeType());
  }

  @Override
  public Optional<Content> read(String uri, GrantedTools granted) {
    Matcher parts = URI.matcher(uri);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Entry template = parts.group(3) == null ? TABLE : DDL;
    String schema = decode(parts.group(1));
    String table = decode(parts.group(2));
    return granted
        .find(toolFor(template))
        .map(
            tool ->
                gateway.read(
                    new Call(
                        "resource:" + template.name(),
                        tool,
                        Map.of("schema", schema, "table", table),
                        granted),
                    call ->
                        content(
                            template,
                            call.catalog().table(call.catalog().library(schema), table),
                            call)));
  }

  private Content content(Entry template, Table table, Call call) {
    if (template == DDL) {
      String ddl = new VisibleDdl(call.session(), false, call::warn).of(table);
      String notes =
          call.warnings().stream()
              .map(warning -> "-- " + warning + "\n")
              .collect(Collectors.joining());
      return new Content(DDL.mimeType(), notes + ddl);
    }
    TableContext context = TableContext.of(table, call, queries);
    Described described =
        new Described(context, call.warnings().isEmpty() ? null : call.warnings());
    return new Content(TABLE.mimeType(), ToolJson.MAPPER.writeValueAsString(described));
  }

  /** Undoes {@link Resources#segment}. */
  private static String decode(String segment) {
    try {
      return URLDecoder.decode(segment.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw Failure.badParams("In a URI, % must be followed by two hex digits, as in %23 for #.");
    }
  }
}
