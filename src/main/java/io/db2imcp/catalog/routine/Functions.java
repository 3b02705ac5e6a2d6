package io.db2imcp.catalog.routine;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.Select;
import io.db2imcp.systems.value.BoundSql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What QSYS2.SYSROUTINES says of a library's functions. */
public final class Functions {
  /** One overload, by what its author declared. */
  public record Overload(
      String name,
      String specificName,
      boolean isFunction,
      String body,
      String dataAccess,
      String altered) {
    private static final Set<String> READING = Set.of("NONE", "CONTAINS", "READS");

    /** Db2 holds an SQL body to its declared access. It cannot hold an external program to it. */
    public boolean onlyReads() {
      return body.equals("SQL") && READING.contains(dataAccess);
    }
  }

  private static final String OF_LIBRARY =
      " FROM QSYS2.SYSROUTINES WHERE ROUTINE_TYPE = 'FUNCTION' AND ROUTINE_SCHEMA = "
          + Catalog.NAME;

  private record Lookup(String library, String name) {}

  private Functions() {}

  public static List<Overload> overloads(Catalog catalog, Library library, String name) {
    return routinesNamed(catalog, library, name).stream()
        .filter(routine -> routine.isFunction() && routine.name().equals(name))
        .toList();
  }

  /** The functions and procedures that have this name or specific name. */
  public static List<Overload> routinesNamed(Catalog catalog, Library library, String name) {
    List<Overload> found = readAhead(catalog, library, List.of(name)).get(0);
    catalog.relyOn(
        Premises.Source.ROUTINES,
        List.of(library.name()),
        name,
        found.stream()
            .map(one -> Premises.Fact.ofRoutine(library.name(), one.specificName(), one.altered()))
            .toList());
    return found;
  }

  /** What {@link #routinesNamed} gives for each name, from one statement for all of them. */
  public static List<List<Overload>> readAhead(
      Catalog catalog, Library library, List<String> names) {
    List<Lookup> lookups = names.stream().map(name -> new Lookup(library.name(), name)).toList();
    Map<Lookup, List<Overload>> found =
        catalog.rememberedEach(lookups, open -> read(catalog, open));
    return lookups.stream().map(lookup -> found.getOrDefault(lookup, List.of())).toList();
  }

  /** The look-ups are all in one library. */
  private static Function<Lookup, List<Overload>> read(Catalog catalog, List<Lookup> lookups) {
    String head =
        """
        SELECT ROUTINE_NAME, SPECIFIC_NAME, ROUTINE_TYPE, ROUTINE_BODY, SQL_DATA_ACCESS,
          COALESCE(LAST_ALTERED, ROUTINE_CREATED) AS ALTERED
        FROM QSYS2.SYSROUTINES""";
    Select select =
        new Select(head)
            .whereName("ROUTINE_SCHEMA", lookups.get(0).library())
            .whereAnyIn(
                lookups.stream().map(Lookup::name).toList(), "ROUTINE_NAME", "SPECIFIC_NAME");
    List<Overload> found =
        catalog.list(
            select.then("ORDER BY SPECIFIC_NAME"),
            row ->
                new Overload(
                    row.text("ROUTINE_NAME"),
                    row.text("SPECIFIC_NAME"),
                    row.text("ROUTINE_TYPE").equals("FUNCTION"),
                    row.text("ROUTINE_BODY"),
                    row.text("SQL_DATA_ACCESS"),
                    row.text("ALTERED")));
    return lookup ->
        found.stream()
            .filter(
                one -> one.name().equals(lookup.name()) || one.specificName().equals(lookup.name()))
            .toList();
  }

  /** For hints. */
  public static List<String> names(Catalog catalog, Library library) {
    String sql = "SELECT DISTINCT ROUTINE_NAME" + OF_LIBRARY + " FETCH FIRST 10000 ROWS ONLY";
    return catalog.cached(BoundSql.of(sql, library.name()), row -> row.text("ROUTINE_NAME"));
  }
}
