package io.db2imcp.catalog.index;

import io.db2imcp.catalog.Library;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a table's rows in key order.
 *
 * @param table the SQL name of the table or physical file underneath
 * @param type INDEX, LOGICAL, PHYSICAL (the file's own key), PRIMARY KEY, UNIQUE or FOREIGN KEY
 * @param unique SYSINDEXES' code: D duplicates allowed, U unique, V unique where not null, E
 *     encoded vector
 * @param sparse whether select/omit rules or a WHERE clause leave rows out
 * @param derived whether a key is computed
 */
public record AccessPath(
    String table,
    Library library,
    String name,
    String type,
    String unique,
    List<KeyColumn> keys,
    boolean sparse,
    boolean derived,
    @Nullable String text) {

  public boolean isConstraint() {
    return List.of("PRIMARY KEY", "UNIQUE", "FOREIGN KEY").contains(type);
  }

  /**
   * Whether the optimizer could use this path in place of the advised index. A radix index serves
   * any start of its key, read forwards or backwards.
   */
  public boolean satisfies(IndexAdvice advice) {
    List<KeyColumn> wanted = advice.keys();
    boolean vector = unique.equals("E");
    if (!table.equals(advice.table())
        || sparse
        || derived
        || vector != advice.isEncodedVector()
        || keys.size() < wanted.size()) {
      return false;
    }
    List<KeyColumn> start = vector ? keys : keys.subList(0, wanted.size());
    return start.equals(wanted)
        || start.stream()
            .map(key -> new KeyColumn(key.name(), !key.descending()))
            .toList()
            .equals(wanted);
  }
}
