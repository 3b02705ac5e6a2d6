package io.db2imcp.demo.model;

import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Something that lives in a library. */
public sealed interface SqlObject {
  Identity identity();

  /** The objects that this one is directly built on. */
  default List<SqlObject> basedOn() {
    return List.of();
  }

  default List<Column> columns() {
    return List.of();
  }

  default int id() {
    return identity().id();
  }

  default String name() {
    return identity().name();
  }

  default Library library() {
    return identity().library();
  }

  /** The index of the column with this long or system name. */
  default int columnIndex(String column) {
    for (int i = 0; i < columns().size(); i++) {
      if (columns().get(i).isCalled(column)) {
        return i;
      }
    }
    throw Db2Error.NOT_IN_TABLE.with(column, name(), library().name());
  }

  /** What names an object. For a routine, the system name is its specific name. */
  record Identity(int id, Library library, String name, String systemName, LocalDateTime created) {}

  /** How a file was made. The rows of a catalog view are derived when they are read. */
  enum Origin {
    SQL,
    DDS,
    CATALOG
  }

  /**
   * An SQL table or a physical file.
   *
   * @param key the keyed access path of a physical file
   * @param journalImages null when it is not journaled
   * @param basedOn what the query of a materialized query table reads
   */
  record Table(
      Identity identity,
      Origin origin,
      List<Column> columns,
      List<String> members,
      List<Constraint> constraints,
      @Nullable Key key,
      @Nullable String journalImages,
      List<SqlObject> basedOn)
      implements SqlObject {
    /** The index of the column that is generated in this way, or less than zero. */
    public int indexOf(Generated generated) {
      return columns.stream().map(Column::generated).toList().indexOf(generated);
    }

    /** The H2 table that holds the member at this index. */
    public String h2(int member) {
      return "F" + id() + "_" + member;
    }
  }

  /** An SQL view or a logical file. H2 has no view: {@code h2} is put in wherever it is read. */
  record View(
      Identity identity,
      Origin origin,
      List<Column> columns,
      String definition,
      String h2,
      List<SqlObject> basedOn,
      @Nullable Key key)
      implements SqlObject {}

  /** An SQL index. */
  record Index(Identity identity, Table table, Key key) implements SqlObject {
    @Override
    public List<SqlObject> basedOn() {
      return List.of(table);
    }
  }

  /** Another name for a file or one of its members, which need not exist. */
  record Alias(Identity identity, String targetLibrary, String target, @Nullable String member)
      implements SqlObject {}

  /**
   * A function or a procedure.
   *
   * @param columns the result of a function
   * @param body the statement of an SQL routine
   * @param source the statement that created it
   */
  record Routine(
      Identity identity,
      RoutineKind kind,
      List<Parameter> parameters,
      List<Column> columns,
      String dataAccess,
      int resultSets,
      @Nullable External external,
      String body,
      String source,
      List<SqlObject> basedOn)
      implements SqlObject {}

  /** How a routine is called. */
  enum RoutineKind {
    PROCEDURE,
    SCALAR,
    TABLE
  }

  /** A parameter, whose mode is IN, OUT or INOUT. */
  record Parameter(String mode, Column column) {}

  /** The program behind an external routine. */
  record External(String language, String program) {}

  /**
   * An access path.
   *
   * @param condition which rows it holds, when not all
   */
  record Key(List<KeyPart> parts, boolean unique, @Nullable String condition) {
    public String columnNames() {
      return parts.stream()
          .map(part -> part.column().name() + (part.descending() ? " DESC" : ""))
          .collect(Collectors.joining(", "));
    }
  }

  /** A key column, and its index in the row. */
  record KeyPart(Column column, int index, boolean descending) {}

  /**
   * A constraint, whose type is spelt as in SYSCST.
   *
   * @param key for a check, no columns and the condition
   */
  record Constraint(String name, String type, Key key, @Nullable Parent parent) {
    public boolean refersTo(SqlObject table) {
      return parent != null && parent.table().id() == table.id();
    }
  }

  /** What a foreign key refers to. */
  record Parent(Identity table, Constraint key, String deleteRule) {}
}
