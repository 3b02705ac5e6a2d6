package io.db2imcp.guard.resolve;

import io.db2imcp.sql.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The relations that a name can mean at one place in a query, innermost first.
 *
 * <p>If the guard took a name for one column and Db2 for another, the other's use would go unseen.
 * So a search goes on outward until it finds a match of which there is no doubt.
 *
 * @param certain false if Db2 might not look at these relations
 */
record Scope(List<Relation> relations, boolean certain, @Nullable Scope outer) {
  static final Scope EMPTY = new Scope(List.of(), true, null);

  /** The columns that a name could mean, and whether also one that the catalog does not list. */
  record Match(List<QueryColumn> columns, boolean unlisted) {
    boolean isEmpty() {
      return columns.isEmpty() && !unlisted;
    }
  }

  Scope inner(List<Relation> relations) {
    return new Scope(relations, true, this);
  }

  Scope uncertainInner(List<Relation> relations) {
    return new Scope(relations, false, this);
  }

  Match column(Name name) {
    List<QueryColumn> columns = new ArrayList<>();
    boolean unlisted = false;
    for (Scope level = this; level != null; level = level.outer) {
      boolean sure = false;
      boolean unlistedHere = false;
      for (Relation relation : level.candidates(name)) {
        for (QueryColumn column : relation.named(name.last())) {
          columns.add(column);
          sure |= column.names().contains(name.last());
        }
        unlistedHere |= relation.mayHave(name.last());
      }
      if (sure && level.certain) {
        // Were it also an unlisted column of this level, Db2 would refuse it as ambiguous.
        break;
      }
      unlisted |= unlistedHere;
    }
    return new Match(columns, unlisted);
  }

  /** The table column that a name surely means, if it does. */
  Optional<TableRead.Origin> origin(Name name) {
    List<QueryColumn> columns = column(name).columns();
    return columns.size() == 1 ? Optional.ofNullable(columns.get(0).origin()) : Optional.empty();
  }

  /** The relations of every level that could hold the column. */
  List<Relation> allCandidates(Name column) {
    List<Relation> all = new ArrayList<>();
    for (Scope level = this; level != null; level = level.outer) {
      all.addAll(level.candidates(column));
    }
    return all;
  }

  /** The innermost relations with the name, and any in uncertain levels further in. */
  List<Relation> called(Name table) {
    List<Relation> found = new ArrayList<>();
    for (Scope level = this; level != null; level = level.outer) {
      if (found.addAll(level.here(table)) && level.certain) {
        break;
      }
    }
    return found;
  }

  private List<Relation> candidates(Name column) {
    return column.isQualified() ? here(column.qualifier()) : relations;
  }

  private List<Relation> here(Name table) {
    return relations.stream().filter(relation -> relation.isCalled(table)).toList();
  }
}
