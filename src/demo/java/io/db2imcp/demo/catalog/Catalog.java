package io.db2imcp.demo.catalog;

import io.db2imcp.demo.journal.Journal;
import io.db2imcp.demo.model.Column;
import io.db2imcp.demo.model.DataType;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.SqlObject.Origin;
import io.db2imcp.demo.model.SqlObject.Routine;
import io.db2imcp.demo.model.SqlObject.RoutineKind;
import io.db2imcp.demo.model.SqlObject.Table;
import io.db2imcp.demo.model.UserProfile;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.tools.SimpleResultSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the catalog views true. Each is an indexed H2 table in memory, brought up to date when a
 * statement is about to read it and something has changed. Thread-safe.
 */
public final class Catalog implements AutoCloseable {
  private static final Map<Database, Catalog> OPEN = new ConcurrentHashMap<>();

  /** What a view holds: H2's row id for each row. */
  private record Contents(long version, Map<List<@Nullable Object>, Long> rows) {}

  private final Dictionary dictionary;
  private final Connection h2;
  private final Journal journal;
  private final Statistics statistics;
  private final Map<Integer, Contents> contents = new ConcurrentHashMap<>();
  private final AtomicLong definitionChanges = new AtomicLong();
  private final AtomicLong rowChanges = new AtomicLong();
  private final ProfileViews profiles = new ProfileViews();
  private final AtomicLong profileChanges = new AtomicLong();
  private long lastRowId;

  public Catalog(Dictionary dictionary, Journal journal, Connection h2) throws SQLException {
    this.journal = journal;
    this.dictionary = dictionary;
    this.h2 = h2;
    this.statistics = new Statistics(dictionary, h2);
    h2.setAutoCommit(false);
    OPEN.put(databaseOf(h2), this);
  }

  private static Database databaseOf(Connection h2) {
    return ((SessionLocal) ((JdbcConnection) h2).getSession()).getDatabase();
  }

  public void definitionsChanged() {
    definitionChanges.incrementAndGet();
  }

  public synchronized void signedOn(UserProfile profile) {
    if (profiles.add(profile)) {
      profileChanges.incrementAndGet();
    }
  }

  public void rowsChanged(Table table) {
    statistics.forget(table);
    rowChanges.incrementAndGet();
  }

  /** Brings any catalog views among these tables up to date. */
  public void refresh(List<Table> tables) throws SQLException {
    for (Table table : tables) {
      if (table.origin() == Origin.CATALOG && isStale(table)) {
        rewrite(table);
      }
    }
  }

  private long version(Table view) {
    if (view.name().equals("USER_INFO") || view.name().equals("GROUP_PROFILE_ENTRIES")) {
      return profileChanges.get();
    }
    boolean countsRows =
        view.name().matches("SYS(?!PROGRAM).*STAT|SYSPARTITIONINDEXES|JOURNAL_RECEIVER_INFO");
    return definitionChanges.get() + (countsRows ? rowChanges.get() : 0);
  }

  private boolean isStale(Table view) {
    Contents held = contents.get(view.id());
    return held == null || held.version() != version(view);
  }

  private synchronized void rewrite(Table view) throws SQLException {
    if (!isStale(view)) {
      return;
    }
    long version = version(view);
    Map<List<@Nullable Object>, Long> obsolete =
        new HashMap<>(contents.getOrDefault(view.id(), new Contents(0, Map.of())).rows());
    Map<List<@Nullable Object>, Long> current = new HashMap<>();
    int width = view.columns().size();
    String columns =
        String.join(", ", Stream.iterate(0, i -> i + 1).limit(width).map(Column::h2).toList());
    try (PreparedStatement insert =
            h2.prepareStatement(
                "INSERT INTO %s (%s, _ROWID_) VALUES (%s)"
                    .formatted(
                        view.h2(0),
                        columns,
                        String.join(", ", Collections.nCopies(width + 1, "?"))));
        PreparedStatement delete =
            h2.prepareStatement("DELETE FROM " + view.h2(0) + " WHERE _ROWID_ = ?")) {
      for (List<@Nullable Object> row :
          rows(view.name()).map(row -> row.values(view.columns())).distinct().toList()) {
        Long id = obsolete.remove(row);
        if (id == null) {
          id = ++lastRowId;
          for (int i = 0; i < width; i++) {
            insert.setObject(i + 1, row.get(i));
          }
          insert.setLong(width + 1, id);
          insert.execute();
        }
        current.put(row, id);
      }
      for (long id : obsolete.values()) {
        delete.setLong(1, id);
        delete.execute();
      }
      h2.commit();
    } finally {
      h2.rollback();
    }
    contents.put(view.id(), new Contents(version, current));
  }

  private Stream<Row> rows(String view) throws SQLException {
    FileViews files = new FileViews(dictionary);
    KeyViews keys = new KeyViews(dictionary, statistics);
    RoutineViews routines = new RoutineViews(dictionary);
    ProgramViews programs = new ProgramViews(dictionary);
    return switch (view) {
      case "SYSSCHEMAS" -> files.libraries();
      case "SYSTABLES" -> files.tables();
      case "SYSCOLUMNS", "SYSCOLUMNS2" -> files.columns();
      case "SYSVIEWS" -> files.views();
      case "SYSVIEWDEP" -> files.viewDependencies();
      case "SYSTABLEDEP" -> files.summaryDependencies();
      case "SYSFILES" -> files.descriptions();
      case "SYSPERIODS" -> files.periods();
      // The demo has no global variables.
      case "SYSVARIABLEDEP" -> Stream.empty();
      case "SYSTABLESTAT" -> statistics.tables();
      case "SYSPARTITIONSTAT", "SYSMEMBERSTAT" -> statistics.members();
      case "SYSCOLUMNSTAT" -> statistics.columns();
      case "SYSINDEXES" -> keys.indexes();
      case "QADBKATR" -> keys.fileKeys();
      case "SYSKEYS" -> keys.indexKeys();
      case "SYSPARTITIONINDEXES" -> keys.accessPaths();
      case "SYSCST" -> keys.constraints(constraint -> true);
      case "SYSREFCST" -> keys.constraints(constraint -> constraint.parent() != null);
      case "SYSCHKCST" -> keys.constraints(constraint -> constraint.type().equals("CHECK"));
      case "SYSKEYCST" -> keys.constraintKeys();
      case "SYSROUTINES" -> routines.routines(routine -> true);
      case "SYSPROCS" -> routines.routines(routine -> routine.kind() == RoutineKind.PROCEDURE);
      case "SYSFUNCS" -> routines.routines(routine -> routine.kind() != RoutineKind.PROCEDURE);
      case "USER_INFO" -> profiles.profiles();
      case "GROUP_PROFILE_ENTRIES" -> profiles.groupMembers();
      case "SYSPARMS" -> routines.parameters();
      case "SYSROUTINEDEP" -> routines.dependencies();
      case "JOURNALED_OBJECTS" -> new ObjectServices(dictionary).journaled();
      case "JOURNAL_RECEIVER_INFO" -> new JournalServices(dictionary, journal).receivers();
      case "PROGRAM_INFO" -> programs.programs();
      case "BOUND_MODULE_INFO" -> programs.modules();
      case "BOUND_SRVPGM_INFO" -> programs.bindings();
      case "SYSPROGRAMSTAT" -> programs.withSql();
      case "SYSPROGRAMSTMTSTAT" -> programs.statements();
      case "SYSTRIGGERS" -> programs.triggers();
      // The demo has no SQL triggers, and a model file has no rows.
      case "SYSTRIGCOL", "QADSPPGM" -> Stream.empty();
      case "RECORD_LOCK_INFO" -> SampleJobs.recordLocks();
      case "OBJECT_LOCK_INFO" -> SampleJobs.objectLocks();
      case "SYSTEM_STATUS_INFO_BASIC" -> SampleJobs.status();
      case "GROUP_PTF_INFO" -> SampleJobs.ptfGroups();
      case "OBJECT_PRIVILEGES" -> new Authorities(dictionary).objects();
      case "AUTHORIZATION_LIST_USER_INFO" -> Authorities.lists();
      case "SERVICES_INFO" -> Services.list();
      case "ENV_SYS_INFO" -> Services.environment();
      default -> throw new IllegalArgumentException(view);
    };
  }

  /** H2 calls this for a routine of the system or a file in QTEMP, and first for its columns. */
  public static ResultSet service(Connection h2, String library, String name, String... arguments)
      throws SQLException {
    Catalog catalog = Objects.requireNonNull(OPEN.get(databaseOf(h2)));
    Routine routine =
        library.equals("QTEMP") ? null : catalog.dictionary.routines(library, name).get(0);
    List<Column> columns =
        (routine == null ? catalog.dictionary.file("QSYS", "QADSPPGM") : routine).columns();
    SimpleResultSet results = new SimpleResultSet();
    for (Column column : columns) {
      int type =
          column.type().isGraphic() || column.type().kind() == DataType.Kind.CLOB
              ? Types.VARCHAR
              : column.type().kind().jdbcType();
      results.addColumn(
          Column.h2(results.getColumnCount()), type, column.type().length(), column.type().scale());
    }
    if (!h2.getMetaData().getURL().startsWith("jdbc:columnlist")) {
      List<String> given =
          Arrays.stream(arguments)
              .map(argument -> Objects.toString(argument, "").stripTrailing())
              .toList();
      Services services = new Services(catalog.dictionary, catalog.journal, h2);
      (routine == null ? services.outfile(name) : services.call(routine, given))
          .forEach(row -> results.addRow(row.values(columns).toArray()));
    }
    return results;
  }

  @Override
  public void close() throws SQLException {
    OPEN.values().remove(this);
    h2.close();
  }
}
