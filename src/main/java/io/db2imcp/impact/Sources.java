package io.db2imcp.impact;

import io.db2imcp.audit.ColumnRead;
import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.program.SourceFile;
import io.db2imcp.failure.Failure;
import io.db2imcp.query.Queries;
import io.db2imcp.session.Session;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;

/** Opens source files for a caller. */
@Dependent
public class Sources {
  private final Queries queries;

  @Inject
  Sources(Queries queries) {
    this.queries = queries;
  }

  /**
   * @param table one that the caller may see
   * @throws Failure if it is no source file, or if a mask or a row rule bears on it
   */
  public SourceFile open(Session session, Table table) {
    SourceFile file =
        SourceFile.of(session.unfilteredCatalog(), table)
            .orElseThrow(
                () ->
                    Failure.badParams(
                        "%s is not a source physical file. %s"
                            .formatted(
                                table.qualifiedName(), choices(session, table.library().name()))));
    // Members are read by their path, where neither masks nor rules can be applied.
    Session unrecorded = session.unrecorded();
    if (!queries.maskedColumns(unrecorded, table).isEmpty()) {
      throw new Failure(Failure.Kind.MASKING, refusal(table, "mask"));
    }
    if (queries.hidesRows(unrecorded, table)) {
      throw new Failure(Failure.Kind.ROW_RULE, refusal(table, "row rule"));
    }
    return file;
  }

  private static String refusal(Table table, String protection) {
    return "%s has a %s for you, so its members are not shown."
        .formatted(table.qualifiedName(), protection);
  }

  /** A sentence that names the source files of a library which the caller may see. */
  public String choices(Session session, String library) {
    List<String> names =
        SourceFile.namesIn(session.unfilteredCatalog(), library).stream()
            .filter(name -> session.catalog().sees(new TableName(library, name)))
            .toList();
    return names.isEmpty()
        ? "Library %s has no source file that you may see.".formatted(library)
        : "The source files of %s are: %s.".formatted(library, String.join(", ", names));
  }

  /** Empty if there is no such file that the caller may see. */
  Optional<SourceFile> find(Session session, String library, String name) {
    return session.catalog().exactTable(library, name).map(table -> open(session, table));
  }

  /** Notes for the audit record that the text of a file's members was read. */
  public static void noteRead(Session session, SourceFile file) {
    session.facts().read(new ColumnRead(file.table().qualifiedName() + ".SRCDTA", false));
  }
}
