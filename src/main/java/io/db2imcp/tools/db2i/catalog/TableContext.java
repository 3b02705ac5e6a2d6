package io.db2imcp.tools.db2i.catalog;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.db2imcp.business.Annotation;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.FileLayout;
import io.db2imcp.catalog.Members;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.db2i.Meaning;
import io.db2imcp.tools.db2i.StoredDate;
import io.db2imcp.tools.schema.Doc;
import io.db2imcp.tools.schema.OmitIfNull;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a model needs to write SQL on a table: the catalog's facts, with their business meaning. It
 * is the table resource, and the substance of {@code describe_table} and {@code write_query}.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TableContext(
    String schema,
    String table,
    @Nullable String entity,
    @Nullable String businessDescription,
    @Nullable List<Meaning.Filter> filters,
    List<Field> columns,
    @Nullable List<String> key,
    @Nullable List<List<String>> uniqueKeys,
    @Nullable List<String> physicalFiles,
    @Nullable Boolean omitsRows,
    @Nullable List<Members.Member> members,
    @Nullable List<Meaning.Relation> relations) {

  private static final int MAX_MEMBERS = 100;

  record Field(
      String columnName,
      int ordinalPosition,
      String dataType,
      @Nullable Integer length,
      @Nullable Integer numericScale,
      String isNullable,
      @Nullable String columnDefault,
      @Nullable String columnText,
      String systemColumnName,
      @Nullable Integer ccsid,
      @OmitIfNull @Nullable String columnHeading,
      @OmitIfNull @Nullable String businessDescription,
      @OmitIfNull @Nullable StoredDate date,
      @Doc("The label of each code.") @OmitIfNull @Nullable Map<String, String> codes,
      @Doc("Implied decimals. The stored 1250 with 2 of them means 12.50.") @OmitIfNull
          @Nullable Integer decimals,
      @Doc("The code file that holds its labels.") @OmitIfNull Meaning.@Nullable Lookup lookup) {
    static Field of(Column column, Optional<Annotation> annotation) {
      // A column that was given no heading has its name as one.
      boolean hasHeading = column.heading() != null && !column.isNamed(column.heading());
      return new Field(
          column.name(),
          column.position(),
          column.dataType(),
          column.length(),
          column.scale(),
          column.nullable() ? "Y" : "N",
          column.defaultValue(),
          column.text(),
          column.systemName(),
          column.ccsid(),
          hasHeading ? column.heading() : null,
          annotation.map(notes -> notes.describe(column)).orElse(null),
          annotation
              .map(notes -> notes.format(column))
              .map(format -> StoredDate.of(format, column))
              .orElse(null),
          annotation
              .map(notes -> notes.labels(column))
              .filter(labels -> !labels.isEmpty())
              .orElse(null),
          annotation.map(notes -> notes.decimals(column)).filter(count -> count > 0).orElse(null),
          annotation.map(notes -> notes.lookup(column)).map(Meaning.Lookup::of).orElse(null));
    }
  }

  /** An alias is described by its target, under its own name. */
  public static TableContext of(Table named, Call call, Queries queries) {
    VisibleCatalog catalog = call.catalog();
    Table table = catalog.target(named);
    TableAnnotations annotations = new TableAnnotations(call.session());
    Optional<Annotation> annotation = annotations.shown(named);
    annotations.inherited(named).warnings(named, (column, doubt) -> true).forEach(call::warn);
    List<String> key = ifReadable("key", () -> key(table, catalog), call);
    List<List<String>> unique =
        ifReadable(
            "unique keys",
            () ->
                table.kind() == TableKind.PHYSICAL_FILE
                    ? catalog.uniqueKeys(table).stream()
                        .filter(other -> !other.equals(key))
                        .toList()
                    : List.of(),
            call);
    Optional<Meaning> meaning = annotation.map(Meaning::of);
    FileLayout layout = catalog.layout(table);
    List<Field> columns =
        catalog.columns(table).stream().map(column -> Field.of(column, annotation)).toList();
    call.facts().rows(columns.size(), false);
    if (table.selectsOrOmits()) {
      call.warn(
          named.qualifiedName()
              + " omits some rows of its physical file, by its select/omit rules. For totals over all rows, query the physical file.");
    }
    return new TableContext(
        named.library().name(),
        named.name(),
        meaning.map(Meaning::entity).orElse(null),
        meaning.map(Meaning::description).orElse(null),
        meaning.map(Meaning::filters).orElse(null),
        columns,
        key,
        unique,
        ifReadable(
            "physical file",
            () -> catalog.physicalFiles(table).stream().map(Table::qualifiedName).toList(),
            call),
        table.selectsOrOmits() ? true : null,
        named.aliasTarget() == null
            ? ifReadable("members", () -> members(layout, call, queries), call)
            : null,
        meaning.map(Meaning::relations).filter(relations -> !relations.isEmpty()).orElse(null));
  }

  /** Many DDS files have no key of their own, and a UNIQUE logical file gives them one. */
  private static List<String> key(Table table, VisibleCatalog catalog) {
    List<String> own = catalog.layout(table).key();
    return own.isEmpty() && table.kind() == TableKind.PHYSICAL_FILE
        ? catalog.uniqueKeys(table).stream().findFirst().orElse(own)
        : own;
  }

  /** Empty for a file with one member, which a query reads whole. */
  private static List<Members.Member> members(FileLayout layout, Call call, Queries queries) {
    Page<Members.Member> members = layout.members().counted(MAX_MEMBERS);
    if (members.truncated()) {
      call.warn("The file has more members than the first " + MAX_MEMBERS + ", which are shown.");
    }
    if (members.count() < 2) {
      return List.of();
    }
    return call.session().confirmed(session -> queries.hidesRows(session, layout.table()))
        ? members.map(member -> new Members.Member(member.name(), null))
        : members.rows();
  }

  /**
   * The columns are of use without such a part. Services report missing authority in several ways.
   */
  private static <T> @Nullable List<T> ifReadable(String part, Supplier<List<T>> read, Call call) {
    try {
      List<T> found = read.get();
      return found.isEmpty() ? null : found;
    } catch (Failure failure) {
      if (!failure.isDb2Error()) {
        throw failure;
      }
      call.warn("The file's " + part + " could not be read: " + failure.getMessage());
      return null;
    }
  }
}
