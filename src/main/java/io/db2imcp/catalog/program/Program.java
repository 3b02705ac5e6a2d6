package io.db2imcp.catalog.program;

import io.db2imcp.catalog.Library;

/** A compiled object that can use a file, by its system name. */
public record Program(Library library, String name, Type type) {

  /** A module is left out: it runs only as part of a program, which has its references too. */
  public enum Type {
    PROGRAM("*PGM"),
    SERVICE_PROGRAM("*SRVPGM"),
    QUERY("*QRYDFN");

    private final String code;

    Type(String code) {
      this.code = code;
    }

    static Type of(String code) {
      return code.equals(SERVICE_PROGRAM.code)
          ? SERVICE_PROGRAM
          : code.equals(QUERY.code) ? QUERY : PROGRAM;
    }

    /** The system's object type, such as *PGM. */
    public String code() {
      return code;
    }
  }

  /** As {@code LIBRARY/NAME}, for people to read. */
  public String qualifiedName() {
    return library.systemName() + "/" + name;
  }
}
