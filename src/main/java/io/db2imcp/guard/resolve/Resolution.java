package io.db2imcp.guard.resolve;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Table;
import io.db2imcp.guard.statement.Findings.Finding;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.sql.tree.From;
import io.db2imcp.sql.tree.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the names of a statement mean.
 *
 * @param found in the order of the walk: a FROM clause comes before its select list
 * @param localNames the names by which the statement refers to its tables and WITH definitions
 * @param namesOnlyColumns whether every name in an expression is a column that the catalog lists
 * @param markers one for each {@code ?}, in order
 */
public record Resolution(
    Lineage lineage,
    List<Found> found,
    Set<String> localNames,
    boolean namesOnlyColumns,
    List<Marker> markers) {
  /** Looks up tables, among those that the statement's author may see. */
  public interface Tables {
    /** Empty when the reason has been logged instead. */
    Optional<Table> find(Name name, FindingsLog log);
  }

  /** Something that the later passes must judge or rewrite. */
  public sealed interface Found permits TableUse, Qualifier, Variable, Star, Unresolved, Stopped {}

  /** A table reference, with the table that it means, behind any alias. */
  public record TableUse(From.Table reference, Table table, List<Column> columns)
      implements Found {}

  /**
   * A name that refers to a table reference, as O does in {@code O.TOTAL} or {@code RRN(O)}.
   *
   * @param ofUnlistedColumn whether it could qualify a column that the catalog does not list
   */
  public record Qualifier(Name written, ExposedName meaning, boolean ofUnlistedColumn)
      implements Found {}

  /** A qualified name that is no column, which Db2 takes as LIBRARY.VARIABLE. */
  public record Variable(Name name) implements Found {}

  /** A table or column name that means nothing that the author may see. */
  public record Unresolved(Finding finding) implements Found {}

  /** The resolver gave up here. The resolution is incomplete, and the statement must be refused. */
  public record Stopped(String reason) implements Found {}

  /** A parameter marker: the table column that it is compared with, and whether IN lists it. */
  public record Marker(@Nullable Column comparedWith, boolean inList) {}
}
