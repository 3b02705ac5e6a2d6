package io.db2imcp.demo.journal;

import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.SqlObject.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.h2.engine.SessionLocal;
import org.h2.mvstore.db.MVTable;
import org.h2.mvstore.tx.Transaction;
import org.h2.mvstore.tx.TransactionStore;
import org.h2.result.SearchRow;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a statement did to one row.
 *
 * @param member the index of the member
 * @param before null for a row that was inserted
 * @param after null for a row that was deleted
 */
record RowChange(
    Table table,
    int member,
    long number,
    @Nullable List<Value> before,
    @Nullable List<Value> after) {
  private record Place(String map, long key) {}

  /**
   * Reads the changes from H2's undo log. Unlike a trigger, that tells each row's number, and costs
   * nothing when a table is created.
   */
  static List<RowChange> since(long savepoint, SessionLocal session, Dictionary dictionary) {
    Transaction transaction = session.getTransaction();
    Deque<TransactionStore.Change> log = new ArrayDeque<>();
    transaction.getChanges(savepoint).forEachRemaining(log::addFirst);

    Set<Place> seen = new HashSet<>();
    List<RowChange> changes = new ArrayList<>();
    for (TransactionStore.Change first : log) {
      MVTable storage = session.getDatabase().getStore().getTable(first.mapName);
      if (storage != null && seen.add(new Place(first.mapName, (Long) first.key))) {
        String[] name = storage.getName().substring(1).split("_"); // As Table.h2 spells it.
        Object now = transaction.openMap(first.mapName).get(first.key);
        if (dictionary.object(Integer.parseInt(name[0])) instanceof Table table) {
          changes.add(
              new RowChange(
                  table,
                  Integer.parseInt(name[1]),
                  (Long) first.key,
                  values(first.value, table, storage),
                  values(now, table, storage)));
        }
      }
    }
    return changes;
  }

  private static @Nullable List<Value> values(@Nullable Object row, Table table, MVTable storage) {
    return row instanceof SearchRow stored
        ? IntStream.range(0, table.columns().size())
            .mapToObj(i -> stored.getValue(storage.getColumn(Column.h2(i)).getColumnId()))
            .toList()
        : null;
  }

  RowChange undone() {
    return new RowChange(table, member, number, after, before);
  }
}
