package io.db2imcp.catalog.routine;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.systems.value.BoundSql;
import java.util.List;
import java.util.Set;

/** What QSYS2.SYSROUTINES says of a library's functions. */
public final class Functions {
  /** One overload, by what its author declared. */
  public record Overload(String body, String dataAccess) {
    private static final Set<String> READING = Set.of("NONE", "CONTAINS", "READS");

    /** Db2 holds an SQL body to its declared access. It cannot hold an external program to it. */
    public boolean onlyReads() {
      return body.equals("SQL") && READING.contains(dataAccess);
    }
  }

  private static final String OF_LIBRARY =
      " FROM QSYS2.SYSROUTINES WHERE ROUTINE_TYPE = 'FUNCTION' AND ROUTINE_SCHEMA = "
          + Catalog.NAME;

  private Functions() {}

  public static List<Overload> overloads(Catalog catalog, Library library, String name) {
    String sql =
        "SELECT ROUTINE_BODY, SQL_DATA_ACCESS" + OF_LIBRARY + " AND ROUTINE_NAME = " + Catalog.NAME;
    return catalog.cached(
        BoundSql.of(sql, library.name(), name),
        row -> new Overload(row.text("ROUTINE_BODY"), row.text("SQL_DATA_ACCESS")));
  }

  /** For hints. */
  public static List<String> names(Catalog catalog, Library library) {
    String sql = "SELECT DISTINCT ROUTINE_NAME" + OF_LIBRARY + " FETCH FIRST 10000 ROWS ONLY";
    return catalog.cached(BoundSql.of(sql, library.name()), row -> row.text("ROUTINE_NAME"));
  }
}
