package io.db2imcp.tools.db2i.query;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.config.Settings;
import io.db2imcp.export.Contents;
import io.db2imcp.export.Export;
import io.db2imcp.export.ExportRequest;
import io.db2imcp.export.Exports;
import io.db2imcp.export.Format;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.JsonRows;
import io.db2imcp.query.Queries;
import io.db2imcp.semantics.Decoding;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.Reply;
import io.db2imcp.tools.ToolInfo;
import io.db2imcp.tools.Traits;
import io.db2imcp.tools.db2i.Db2iTool;
import io.db2imcp.tools.db2i.Rows;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.schema.Bounds;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Dependent
@ToolInfo(
    name = ExportQuery.NAME,
    title = "Export Query",
    description =
        "Runs one read-only query on Db2 for i and writes its rows to an Excel or CSV file. Use it"
            + " when the user wants a file: you get only the first five rows. Give each column a"
            + " clear name of its own with AS. Hand the link or path to the user as it is, and do"
            + " not open it yourself: a link works only a few times, and soon expires. Pass any"
            + " warnings on to the user.")
record ExportQuery(Exports exports, Queries queries)
    implements Db2iTool<ExportQuery.Arguments, ExportQuery.Result> {
  static final String NAME = "export_query";

  record Arguments(
      @Doc("One SELECT, WITH or VALUES statement in Db2 for i SQL.") String sql,
      @Doc("Values for the ? markers, in order.") @Nullable List<@Nullable Object> params,
      @Doc("Default: xlsx, an Excel workbook.") @Nullable Format format,
      @Doc("A name for the file, without its extension.") @Bounds(max = 120)
          @Nullable String filename,
      @Doc("The most rows to write. It can only lower the server's cap.") @Bounds(min = 1)
          @Nullable Integer maxRows,
      @Doc(
              "Writes stored dates, implied decimals and codes as dates, amounts and labels, for columns that are selected as they are.")
          @Nullable Boolean decode) {}

  record Result(
      Format format,
      String filename,
      @JsonProperty("rowCount") int rowCount,
      long bytes,
      @Doc("False, or the cap that cut the file short: \"rows\" or \"bytes\".") Object truncated,
      List<Rows.Column> columns,
      @Doc("The first five rows.") List<Map<String, @Nullable Object>> sample,
      @JsonProperty("expiresAt") String expiresAt,
      @JsonProperty("skippedFilters") @OmitIfNull @Nullable List<String> skippedFilters,
      @Doc("The link to give to the user.") @OmitIfNull @Nullable String url,
      @JsonProperty("downloadsAllowed") @OmitIfNull @Nullable Integer downloadsAllowed,
      @Doc("In place of a link, for a client on the server's machine.") @OmitIfNull
          @Nullable String path) {}

  @Inject
  ExportQuery {}

  @Override
  public String description(GrantedTools granted) {
    return ContextAdvice.after(spec().description(), granted);
  }

  @Override
  public boolean isOn(Settings settings) {
    return settings.export().isPresent();
  }

  @Override
  public Traits traits() {
    return Traits.READS.withAnnotations(new Traits.Hints(true, false, false, false));
  }

  @Override
  public Result call(Arguments arguments, Call call) {
    SubmittedSql sql = SubmittedSql.byCaller(arguments.sql(), arguments.params());
    Optional<Decoding> decoding =
        Boolean.TRUE.equals(arguments.decode())
            ? Optional.of(
                UnknownColumns.advising(call, () -> new Decoding(call.session(), queries, sql)))
            : Optional.empty();
    ExportRequest order =
        new ExportRequest(
            Objects.requireNonNullElse(arguments.format(), Format.XLSX),
            arguments.filename(),
            arguments.maxRows(),
            file -> decoding.map(decoder -> decoder.before(file)).orElse(file),
            rows -> call.request().progress().report(rows, rows + " rows written"));

    Exports.Finished made =
        UnknownColumns.advising(call, () -> exports.make(call.session(), sql, order));
    call.undoOnFailure(() -> exports.discard(made.id()));
    call.facts().exported(made.id().toString(), made.export().bytes());
    made.contents().warnings().forEach(call::warn);
    decoding.ifPresent(decoder -> decoder.warnings().forEach(call::warn));
    return result(
        made, call.settings().export().orElseThrow().givesPaths() ? null : link(made, call));
  }

  private static String link(Exports.Finished made, Call call) {
    String url = call.request().baseUrl() + Exports.PATH + "/" + made.id().secret();
    call.attach(new Reply.Link(url, made.export().fileName(), made.export().format().mediaType()));
    return url;
  }

  private static Result result(Exports.Finished made, @Nullable String url) {
    Export export = made.export();
    Contents contents = made.contents();
    return new Result(
        export.format(),
        export.fileName(),
        export.rowCount(),
        export.bytes(),
        switch (contents.outcome().cut()) {
          case NONE -> false;
          case ROW_LIMIT -> "rows";
          case SINK_FULL -> "bytes";
        },
        contents.columns().stream().map(Rows.Column::of).toList(),
        contents.sample().stream().map(row -> JsonRows.keyed(contents.columns(), row)).toList(),
        export.expiresAt().toString(),
        contents.outcome().skippedFilters().isEmpty() ? null : contents.outcome().skippedFilters(),
        url,
        url == null ? null : export.downloads(),
        url == null ? made.file().toString() : null);
  }
}
