package io.db2imcp.catalog.dependency;

import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;

/** Something that a statement, a view or a routine can read through. */
public sealed interface Base {
  /** Anything but {@link Unknown}. */
  sealed interface Named extends Base {
    Library library();

    String name();
  }

  /** A table, view, file or alias. */
  record OfTable(Table table) implements Named {
    @Override
    public Library library() {
      return table.library();
    }

    @Override
    public String name() {
      return table.name();
    }
  }

  /** All the functions and procedures that have one name or specific name. */
  record OfRoutine(Library library, String name) implements Named {}

  /** A global variable, whose default can be a query. */
  record OfVariable(Library library, String name) implements Named {}

  /** Something that the catalog does not name, or names but does not have. It could be anything. */
  record Unknown() implements Base {
    /** The rest of a sentence that starts with the name of what is built on it. */
    public static final String REFUSAL =
        "is built on something that the catalog does not name, so it cannot be checked";
  }
}
