package io.db2imcp.demo.store;

import io.db2imcp.demo.catalog.Catalog;
import io.db2imcp.demo.dialect.BuiltIns;
import io.db2imcp.demo.dialect.LateralRows;
import io.db2imcp.demo.dialect.TimeBuiltIns;
import io.db2imcp.demo.model.Resources;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;

/** Fills an empty database with the system's libraries and the sample business. */
final class Filler {
  private static final List<String> SCRIPTS =
      List.of(
          "system.sql",
          "services.sql",
          "business.sql",
          "erp.sql",
          "programs.sql",
          "operations.sql");

  /** The classes that decide what a filled database holds. */
  private static final List<String> CLASSES =
      List.of(
          "store/Filler",
          "store/Database",
          "model/Column",
          "store/SampleData",
          "store/SampleSource",
          "store/SampleHistory",
          "journal/Journal",
          "journal/RecordImage",
          "dialect/Definitions",
          "dialect/TableDefinition",
          "dialect/BuiltIns",
          "dialect/TimeBuiltIns",
          "dialect/LateralRows",
          "model/DataType");

  private static final LocalDateTime CREATED = LocalDateTime.of(2023, 12, 18, 9, 30);

  private Filler() {}

  /** Differs between builds that would fill a folder differently. */
  static String edition() {
    CRC32 sum = new CRC32();
    SCRIPTS.forEach(script -> sum.update(Resources.bytes(Filler.class, script)));
    SampleSource.FILES.forEach(file -> sum.update(Resources.bytes(Filler.class, file)));
    CLASSES.forEach(
        name -> sum.update(Resources.bytes(Filler.class, "/io/db2imcp/demo/" + name + ".class")));
    sum.update(Resources.bytes(Filler.class, "/org/h2/engine/Constants.class"));
    return Long.toHexString(sum.getValue());
  }

  static void fill(Database database) throws SQLException {
    database.execute("CREATE USER CALLER PASSWORD ''");
    database.execute("GRANT SELECT, INSERT, UPDATE, DELETE ON SCHEMA PUBLIC TO CALLER");
    database.execute("CREATE ALIAS DB2_SERVICE FOR '" + Catalog.class.getName() + ".service'");
    for (Class<?> functions : List.of(BuiltIns.class, TimeBuiltIns.class, LateralRows.class)) {
      for (Method method : functions.getMethods()) {
        if (method.getDeclaringClass() == functions && method.getReturnType() != void.class) {
          String name = method.getName().replaceAll("(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
          // H2 can call a deterministic function while it prepares the statement.
          database.execute(
              "CREATE ALIAS DB2_%s %s FOR '%s.%s'"
                  .formatted(
                      name,
                      name.matches("RAISE|LATERAL_.*") ? "" : "DETERMINISTIC",
                      functions.getName(),
                      method.getName()));
        }
      }
    }
    for (String script : SCRIPTS) {
      for (String statement :
          Resources.text(Filler.class, script).replaceAll("(?m)^--.*", "").split(";\\n")) {
        if (!statement.isBlank()) {
          database.load(statement.strip(), CREATED);
        }
      }
    }
    database.execute("SET REFERENTIAL_INTEGRITY FALSE");
    new SampleData(database).insert();
    SampleHistory.write(database);
    SampleSource.write(database, CREATED);
  }
}
