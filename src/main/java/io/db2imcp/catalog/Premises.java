package io.db2imcp.catalog;

import io.db2imcp.systems.Proviso;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a decision took from the cached catalog. One statement shows whether all of it is still
 * true.
 *
 * <p>A table's row in SYSTABLES has the time at which it was last created or altered, and so stands
 * for its columns and its query too. Those times only advance. So premises that hold after a cursor
 * was opened also held when it was opened.
 */
public final class Premises {
  /** Something has been created, replaced or dropped since the catalog was read. */
  public static final class Outdated extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Outdated() {
      super(null, null, false, false);
    }
  }

  private static final String FILES =
      """
      SELECT TABLE_TYPE AS KIND, TABLE_SCHEMA AS LIB, TABLE_NAME AS OBJ,
        LAST_ALTERED_TIMESTAMP AS ALTERED, BASE_TABLE_SCHEMA AS BASE_LIB, BASE_TABLE_NAME AS BASE_OBJ
      FROM QSYS2.SYSTABLES""";

  /** A kind of look-up, by library and name. All give the same columns. */
  public enum Source {
    TABLES(FILES, "TABLE_SCHEMA", "TABLE_NAME SYSTEM_TABLE_NAME"),
    /** By the library of the alias, and the name of its target. */
    ALIASES(FILES, "TABLE_SCHEMA SYSTEM_TABLE_SCHEMA", "BASE_TABLE_NAME"),
    ROUTINES(
        """
        SELECT 'R' AS KIND, ROUTINE_SCHEMA AS LIB, SPECIFIC_NAME AS OBJ,
          COALESCE(LAST_ALTERED, ROUTINE_CREATED) AS ALTERED,
          CAST(NULL AS VARCHAR(128)) AS BASE_LIB, CAST(NULL AS VARCHAR(128)) AS BASE_OBJ
        FROM QSYS2.SYSROUTINES""",
        "ROUTINE_SCHEMA",
        "ROUTINE_NAME SPECIFIC_NAME"),
    HISTORY_TABLES(
        """
        SELECT 'H' AS KIND, HISTORY_TABLE_SCHEMA AS LIB, HISTORY_TABLE_NAME AS OBJ,
          CAST(NULL AS TIMESTAMP) AS ALTERED, TABLE_SCHEMA AS BASE_LIB, TABLE_NAME AS BASE_OBJ
        FROM QSYS2.SYSPERIODS""",
        "HISTORY_TABLE_SCHEMA",
        "HISTORY_TABLE_NAME"),
    VARIABLES(
        """
        SELECT 'G' AS KIND, VARIABLE_SCHEMA AS LIB, VARIABLE_NAME AS OBJ,
          CAST(NULL AS TIMESTAMP) AS ALTERED, OBJECT_SCHEMA AS BASE_LIB, OBJECT_NAME AS BASE_OBJ
        FROM QSYS2.SYSVARIABLEDEP""",
        "VARIABLE_SCHEMA",
        "VARIABLE_NAME");

    private final String head;
    private final String libraryColumns;
    private final String nameColumns;

    Source(String head, String libraryColumns, String nameColumns) {
      this.head = head;
      this.libraryColumns = libraryColumns;
      this.nameColumns = nameColumns;
    }

    /** All its rows in some libraries, cached. */
    public List<Fact> readAll(Catalog catalog, List<String> libraries) {
      return catalog.cached(
          Select.unionAll(in(libraries).map(select -> select.then("")).toList()), Fact::of);
    }

    /** One query for each column, since an OR of two library columns invites a scan. */
    private Stream<Select> in(List<String> libraries) {
      return Stream.of(libraryColumns.split(" "))
          .map(column -> new Select(head).whereAnyIn(libraries, column))
          .map(select -> this == ALIASES ? select.where("TABLE_TYPE = 'A'") : select);
    }
  }

  /**
   * One row of a source. A part that it lacks is empty.
   *
   * @param baseName what an alias, a history table or a variable is built on
   */
  public record Fact(
      String kind,
      String library,
      String name,
      String altered,
      String baseLibrary,
      String baseName) {
    /** A union can give a timestamp more digits than its column has. */
    public Fact {
      altered = StringUtils.stripEnd(altered, ".0");
    }

    public static Fact ofRoutine(String library, String specificName, String altered) {
      return new Fact("R", library, specificName, altered, "", "");
    }

    static Fact of(Table table) {
      Table.AliasTarget target =
          Objects.requireNonNullElse(table.aliasTarget(), new Table.AliasTarget(null, "", ""));
      return new Fact(
          table.kind().code(),
          table.library().name(),
          table.name(),
          table.altered(),
          target.library(),
          target.name());
    }

    private static Fact of(Row row) {
      boolean hasBase = row.text("KIND").matches("[AHG]");
      return new Fact(
          row.text("KIND"),
          row.text("LIB"),
          row.text("OBJ"),
          row.text("ALTERED"),
          hasBase ? row.text("BASE_LIB") : "",
          hasBase ? row.text("BASE_OBJ") : "");
    }
  }

  private record Place(Source source, List<String> libraries) {}

  private final Map<Place, Set<String>> asked = new LinkedHashMap<>();
  private final Set<Fact> found = new HashSet<>();
  private volatile boolean confirmed;

  void add(Source source, List<String> libraries, String name, Collection<Fact> facts) {
    asked.computeIfAbsent(new Place(source, libraries), first -> new TreeSet<>()).add(name);
    found.addAll(facts);
  }

  /** The statement that confirms them, which throws {@link Outdated}. Null if there are none. */
  public @Nullable Proviso proviso() {
    List<BoundSql> queries = new ArrayList<>();
    asked.forEach(
        (place, names) ->
            place
                .source()
                .in(place.libraries())
                .map(
                    select ->
                        select.whereAnyIn(
                            List.copyOf(names), place.source().nameColumns.split(" ")))
                .forEach(select -> queries.add(select.then(""))));
    return queries.isEmpty() ? null : new Proviso(Select.unionAll(queries), this::compare);
  }

  /**
   * Asks the host, unless the proviso has already run.
   *
   * @throws Outdated if anything has changed
   */
  public void confirm(Catalog catalog) {
    Proviso proviso = confirmed ? null : proviso();
    if (proviso != null) {
      proviso.check().accept(catalog.list(proviso.sql(), row -> row));
    }
  }

  private void compare(List<Row> rows) {
    if (!rows.stream().map(Fact::of).collect(Collectors.toSet()).equals(found)) {
      throw new Outdated();
    }
    confirmed = true;
  }
}
