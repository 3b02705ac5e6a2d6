package io.db2imcp.query;

import io.db2imcp.testing.App;
import io.db2imcp.testing.Demo;
import io.db2imcp.testing.Scratch;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** Starts the application under masks, and sets up tests' own tables. */
final class Masks {
  static final String ON_CUSTOMERS = "SALES.CUSTOMERS: {TAX_ID: last4, EMAIL: redact}";

  private Masks() {}

  /**
   * @param masking the entries of the YAML key of that name, with commas between them
   */
  static Map<String, String> settings(String masking, String... namesAndValues) {
    Map<String, String> settings = new HashMap<>();
    String yaml = "version: 1\nmasking: {" + masking + "}\n";
    settings.put("MCP_CUSTOM_TOOLS", Scratch.file("masks.yaml", yaml).toString());
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return settings;
  }

  static App start(String masking, String... namesAndValues) {
    return App.start(settings(masking, namesAndValues));
  }

  /** A new library, with the statements run in it: they call it L. */
  static String library(String script) throws SQLException {
    String name = "T" + Demo.newSuffix();
    execute(name, "CREATE SCHEMA " + name + "; " + script);
    return name;
  }

  static void execute(String library, String script) throws SQLException {
    TestSystem.demo(Map.of()).execute(script.replaceAll("\\bL\\.", library + ".").split(";"));
  }
}
