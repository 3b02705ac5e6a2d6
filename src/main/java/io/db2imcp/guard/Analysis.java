package io.db2imcp.guard;

import io.db2imcp.access.Rights;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.sql.tree.ParsedQuery;
import io.db2imcp.sql.tree.Reference;
import io.db2imcp.systems.execution.StatementEffects;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over one statement, for one caller. */
final class Analysis {
  /**
   * What a statement is judged against.
   *
   * @param defaultLibrary that of unqualified names
   */
  record Setting(
      Catalog catalog,
      Rights rights,
      Protections protections,
      @Nullable String defaultLibrary,
      List<String> allowedFunctions) {}

  private final ParsedQuery query;
  private final FindingsLog log = new FindingsLog();
  private final TextEditor editor;
  private final Libraries libraries;
  private final ServiceRules services;
  private final MaskRules masks;
  private final RowRules rows;
  private final ColumnRules columns;
  private final FunctionRules functions;
  private final QueryResolver queries;

  Analysis(ParsedQuery query, SubmittedSql statement, Setting setting) {
    Catalog catalog = setting.catalog();
    this.query = query;
    this.editor = new TextEditor(query);
    this.libraries = new Libraries(setting, editor, log);
    this.services = new ServiceRules(setting.allowedFunctions(), statement, setting.rights(), log);
    this.masks = new MaskRules(setting.protections(), statement, log);
    this.rows = new RowRules(query, setting, editor, log);
    this.columns = new ColumnRules(catalog, libraries, masks, rows, editor, log);
    this.functions = new FunctionRules(catalog, libraries, services, masks, rows, log);
    this.queries =
        new QueryResolver(
            new TableRules(catalog, libraries, services, log),
            columns,
            rows,
            new Stars(setting.protections(), editor, log),
            log);
  }

  Resolution resolve() {
    try {
      query.references().forEach(this::resolveWithoutScope);
      Lineage lineage = queries.statement(query.query());
      ResultMasks resultMasks = masks.judge(lineage);
      AppliedRules applied = rows.finish();
      return new Resolution.Complete(
          log.findings(),
          query,
          editor.finish(),
          rows.objectsWith(libraries.objects()),
          rows.localNamesWith(queries.localNames()),
          lineage,
          resultMasks,
          applied,
          // A command can change the job, as CHGLIBL does.
          new StatementEffects(query.changesData() || services.acts(), services.acts()));
    } catch (FindingsLog.Stop stop) {
      return new Resolution.Stopped(log.findings());
    }
  }

  /** Once resolved: whether a name in an expression could be anything but a column that we know. */
  boolean namesMoreThanColumns() {
    return columns.metOtherNames();
  }

  /** Once resolved: what each marker is compared with. */
  List<ClaimMarker> markers() {
    return columns.markerUses().of(query.tokens());
  }

  /** Once resolved: the text, in which columns of the first table are qualified by this name. */
  String textCallingFirstTable(String name) {
    query.references().stream()
        .filter(reference -> reference.kind() == Reference.Kind.TABLE)
        .findFirst()
        .ifPresent(table -> columns.renameMentions(table.name(), name));
    return editor.finish().uncapped();
  }

  private void resolveWithoutScope(Reference reference) {
    switch (reference.kind()) {
      case FUNCTION -> functions.check(reference.name());
      case TYPE -> libraries.resolve("Type", reference.name());
      case SEQUENCE -> libraries.resolve("Sequence", reference.name());
      case TABLE, COLUMN -> {
        // These depend on where they stand, so the walk of the tree resolves them.
      }
    }
  }
}
