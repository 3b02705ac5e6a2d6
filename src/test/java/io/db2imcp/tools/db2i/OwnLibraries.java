package io.db2imcp.tools.db2i;

import io.db2imcp.testing.Demo;
import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.Map;

/** Gives a test libraries of its own on the demo that the tests of its class share. */
public final class OwnLibraries {
  private OwnLibraries() {}

  /**
   * @param script statements, each ending in a semicolon and a line end
   * @return a fresh suffix, which has taken the place of each ~ in the script
   */
  public static String create(String script) throws SQLException {
    String suffix = Demo.newSuffix();
    TestSystem.demo(Map.of()).execute(script.replace("~", suffix).split(";\n"));
    return suffix;
  }
}
