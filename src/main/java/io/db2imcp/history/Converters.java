package io.db2imcp.history;

import io.db2imcp.failure.Failure;

/** The WAR does not hold jt400, so the server must lend the application its data source's copy. */
final class Converters {
  private Converters() {}

  /**
   * @throws Failure if it does not
   */
  static void require() {
    if (Converters.class.getResource("/com/ibm/as400/access/CharConverter.class") == null) {
      throw new Failure(
          Failure.Kind.OTHER,
          "Journal entries are decoded with jt400, which the application cannot load. In server.xml,"
              + " put <classloader commonLibraryRef=\"jt400\"/> inside its webApplication.");
    }
  }
}
