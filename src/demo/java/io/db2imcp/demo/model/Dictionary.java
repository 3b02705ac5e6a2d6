package io.db2imcp.demo.model;

import io.db2imcp.demo.model.SqlObject.Alias;
import io.db2imcp.demo.model.SqlObject.Routine;
import io.db2imcp.demo.model.SqlObject.Table;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every library and object, by long and by system name. One thread writes; any may read. */
public final class Dictionary {
  /** The name of the relational database. */
  public static final String SERVER = "DEMO";

  /**
   * The kinds of description that LABEL and COMMENT give, and a materialized query table's query.
   */
  public enum Remark {
    TEXT,
    HEADING,
    COMMENT,
    QUERY
  }

  private record FileName(int library, String name) {}

  private record RemarkKey(Remark remark, int id, String column) {}

  private final Map<String, Library> libraries = new ConcurrentHashMap<>();
  private final Map<FileName, SqlObject> files = new ConcurrentHashMap<>();
  private final NavigableMap<Integer, SqlObject> objects = new ConcurrentSkipListMap<>();
  private final NavigableMap<Integer, Routine> routines = new ConcurrentSkipListMap<>();
  private final Map<List<Object>, Program> programs = new ConcurrentHashMap<>();
  private final Map<Program.SourceMember, Program> compiled = new ConcurrentHashMap<>();
  private final Map<RemarkKey, String> remarks = new ConcurrentHashMap<>();

  private final Map<Integer, Integer> historyTables = new ConcurrentHashMap<>();
  private final Set<Integer> recordingDeletes = ConcurrentHashMap.newKeySet();
  private final Map<Integer, LocalDateTime> firstCreated = new ConcurrentHashMap<>();

  public Stream<Program> programs() {
    return programs.values().stream();
  }

  /** The last program that was created from a member. */
  public Optional<Program> compiledFrom(Program.SourceMember member) {
    return Optional.ofNullable(compiled.get(member));
  }

  /** It replaces one of the same name and type. */
  public void add(Program program) {
    programs.put(List.of(program.library(), program.name(), program.type()), program);
    program.members().forEach(member -> compiled.put(member, program));
  }

  public Stream<Library> libraries() {
    return libraries.values().stream().distinct();
  }

  public @Nullable Library library(String name) {
    return libraries.get(name);
  }

  /** All objects, oldest first. */
  public Stream<SqlObject> objects() {
    return objects.values().stream();
  }

  public @Nullable SqlObject object(int id) {
    return objects.get(id);
  }

  /** The time in an object's identity moves with each ALTER. This one does not. */
  public LocalDateTime firstCreated(SqlObject object) {
    return firstCreated.getOrDefault(object.id(), object.identity().created());
  }

  /** Null unless the table is temporal. */
  public @Nullable Table historyOf(SqlObject table) {
    return (Table) objects.get(historyTables.getOrDefault(table.id(), -1));
  }

  /** Whether a delete adds a row of its own to the table's history. */
  public boolean recordsDeletes(Table table) {
    return recordingDeletes.contains(table.id());
  }

  public void addVersioning(Table table, Table history, boolean recordsDeletes) {
    if (recordsDeletes) {
      recordingDeletes.add(table.id());
    }
    historyTables.put(table.id(), history.id());
  }

  public <T extends SqlObject> Stream<T> all(Class<T> kind) {
    return objects().filter(kind::isInstance).map(kind::cast);
  }

  public @Nullable SqlObject findFile(String libraryName, String name) {
    Library library = libraries.get(libraryName);
    return library == null ? null : files.get(new FileName(library.id(), name));
  }

  /** The table, view, index or alias of this name, which must exist. */
  public SqlObject file(String library, String name) {
    SqlObject file = findFile(library, name);
    if (file == null) {
      throw Db2Error.NOT_FOUND.with(name, library, "FILE");
    }
    return file;
  }

  /** The file itself, or the target of an alias. */
  public SqlObject target(SqlObject file) {
    return file instanceof Alias alias ? file(alias.targetLibrary(), alias.target()) : file;
  }

  public List<Routine> routines(String libraryName, String name) {
    Library library = libraries.get(libraryName);
    return routines.values().stream()
        .filter(routine -> routine.name().equals(name) && routine.library().equals(library))
        .toList();
  }

  /** The objects that are directly built on this one. */
  public List<SqlObject> dependents(SqlObject base) {
    return objects.tailMap(base.id(), false).values().stream()
        .filter(object -> object.basedOn().stream().anyMatch(used -> used.id() == base.id()))
        .toList();
  }

  /** A remark on a library or object, or on its column if one is named. */
  public @Nullable String remark(Remark remark, int id, String column) {
    return remarks.get(new RemarkKey(remark, id, column));
  }

  public @Nullable String text(int id) {
    return remark(Remark.TEXT, id, "");
  }

  public void setRemark(Remark remark, int id, String column, String text) {
    remarks.put(new RemarkKey(remark, id, column), text);
  }

  public void add(Library library) {
    libraries.put(library.name(), library);
    libraries.put(library.systemName(), library);
  }

  public void add(SqlObject object) {
    objects.put(object.id(), object);
    firstCreated.putIfAbsent(object.id(), object.identity().created());
    if (object instanceof Routine routine) {
      routines.put(routine.id(), routine);
    } else {
      names(object).forEach(name -> files.put(name, object));
    }
  }

  public void remove(Library library) {
    libraries.values().removeIf(library::equals);
    programs.values().removeIf(program -> program.library().equals(library));
    compiled.values().removeIf(program -> program.library().equals(library));
  }

  public void remove(SqlObject object) {
    objects.remove(object.id());
    if (routines.remove(object.id()) == null) {
      names(object).forEach(files::remove);
    }
  }

  private static Stream<FileName> names(SqlObject file) {
    return Stream.of(file.name(), file.identity().systemName())
        .map(name -> new FileName(file.library().id(), name));
  }
}
