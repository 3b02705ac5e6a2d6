package io.db2imcp.demo.dialect;

import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.SqlObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names in reach of one level of a query, and the state of the clause that is being read. */
final class Scope {
  /**
   * A column of a table reference.
   *
   * @param merged whether USING has replaced it, so that only a qualified name finds it
   */
  record Field(String systemName, Expr value, boolean merged, boolean hidden) {
    boolean isCalled(String name) {
      return value.name().equals(name) || systemName.equals(name);
    }
  }

  /**
   * A table reference.
   *
   * @param file the file, when no correlation name hides it
   * @param rowNumber what RRN gives
   */
  record Range(
      String name, @Nullable SqlObject file, List<Field> fields, @Nullable Expr rowNumber) {
    boolean isCalled(List<String> qualifier) {
      String table = qualifier.get(qualifier.size() - 1);
      if (file == null) {
        return qualifier.size() == 1 && name.equals(table);
      }
      String library =
          qualifier.size() == 1 ? file.library().name() : qualifier.get(qualifier.size() - 2);
      return (file.name().equals(table) || file.identity().systemName().equals(table))
          && (file.library().name().equals(library) || file.library().systemName().equals(library));
    }

    Stream<Expr> values() {
      return Stream.concat(fields.stream().map(Field::value), Stream.ofNullable(rowNumber));
    }

    Range mapped(UnaryOperator<Expr> change) {
      List<Field> changed =
          fields.stream()
              .map(
                  field ->
                      new Field(
                          field.systemName(),
                          change.apply(field.value()),
                          field.merged(),
                          field.hidden()))
              .toList();
      return new Range(name, file, changed, rowNumber == null ? null : change.apply(rowNumber));
    }
  }

  /** The clauses that differ in what they accept. */
  enum Clause {
    ROW,
    SELECT_LIST,
    GROUP_CONDITION,
    AGGREGATE_ARGUMENT
  }

  final List<Range> ranges = new ArrayList<>();

  /**
   * A common table expression, as SQL that can stand in FROM.
   *
   * @param first for the first table of a FROM clause, which needs no index
   */
  record CommonTable(Query first, Query joined) {}

  final Map<String, CommonTable> tables = new HashMap<>();

  /** Names that count when no column has them: parameters, and result columns in ORDER BY. */
  final Map<String, Expr> variables = new HashMap<>();

  Grouping grouping = new Grouping(List.of(), List.of());
  Clause clause = Clause.ROW;
  boolean inCase;

  /** Collects the conditions under which the current result column has bad data. */
  @Nullable List<String> faults;

  /** Conditions that FROM adds to WHERE. */
  final List<String> filters = new ArrayList<>();

  private @Nullable Lateral lateral;
  private final @Nullable Scope parent;
  private final int depth;
  private int aliases;

  Scope() {
    this(null, 0);
  }

  private Scope(@Nullable Scope parent, int depth) {
    this.parent = parent;
    this.depth = depth;
  }

  Scope nested() {
    return new Scope(this, depth + 1);
  }

  /** The level of a table expression, which sees the tables of this level only if it is told to. */
  Scope ofTableExpression(Lateral outerValues, boolean seesTables) {
    Scope inner = new Scope(seesTables ? this : parent, depth + 1);
    inner.lateral = outerValues;
    return inner;
  }

  /** A level that sees no outer names, and whose aliases differ from the outer ones. */
  Scope detached() {
    return new Scope(null, depth + 1);
  }

  /** Aliases depend on place alone, so that equal expressions get equal text. */
  String newAlias() {
    aliases++;
    return lastAlias();
  }

  String lastAlias() {
    return "T" + depth + "_" + aliases;
  }

  /** Reads a part that is not evaluated for every result row. */
  <T> T conditionally(Clause inner, Supplier<T> part) {
    Clause outer = clause;
    List<String> outerFaults = faults;
    clause = inner;
    faults = null;
    T result = part.get();
    clause = outer;
    faults = outerFaults;
    return result;
  }

  /** How much had been noted before an expression was read. */
  record Mark(int looseColumns, int faults) {}

  Mark mark() {
    return new Mark(grouping.mark(), faults == null ? 0 : faults.size());
  }

  /** An expression that is a grouping key is taken whole: nothing inside it can be tested. */
  Expr grouped(Expr value, Mark mark) {
    Expr result = grouping.expression(value, mark.looseColumns(), clause);
    if (faults != null && !result.equals(value)) {
      faults.subList(mark.faults(), faults.size()).clear();
    }
    return result;
  }

  boolean refusesSubqueryPredicates() {
    return inCase || clause == Clause.SELECT_LIST;
  }

  void faultIf(String condition) {
    if (faults != null) {
      faults.add(condition);
    }
  }

  @Nullable CommonTable table(String name) {
    CommonTable found = tables.get(name);
    return found != null || parent == null ? found : parent.table(name);
  }

  Range range(List<String> qualifier) {
    return ranges.stream()
        .filter(range -> range.isCalled(qualifier))
        .findFirst()
        .orElseThrow(() -> Db2Error.NO_QUALIFIER.with(String.join(".", qualifier)));
  }

  Expr column(List<String> qualifier, String name) {
    List<Range> candidates =
        ranges.stream().filter(range -> qualifier.isEmpty() || range.isCalled(qualifier)).toList();
    List<Field> found =
        candidates.stream()
            .flatMap(range -> range.fields().stream())
            .filter(field -> field.isCalled(name) && !(field.merged() && qualifier.isEmpty()))
            .toList();
    if (found.size() > 1) {
      throw Db2Error.AMBIGUOUS.with(name);
    }
    if (found.size() == 1) {
      return grouping.column(found.get(0).value().named(name), clause);
    }
    if (!qualifier.isEmpty() && !candidates.isEmpty()) {
      SqlObject file = candidates.get(0).file();
      throw Db2Error.NOT_IN_TABLE.with(
          name, candidates.get(0).name(), file == null ? "*N" : file.library().name());
    }
    Expr variable = variables.get(qualifier.isEmpty() ? name : qualifier.get(0) + "." + name);
    if (variable != null) {
      return variable;
    }
    if (parent != null) {
      Expr outer = parent.column(qualifier, name);
      return lateral == null ? outer : lateral.capture(outer);
    }
    throw qualifier.isEmpty()
        ? Db2Error.NO_COLUMN.with(name)
        : Db2Error.NO_QUALIFIER.with(String.join(".", qualifier));
  }
}
