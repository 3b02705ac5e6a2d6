package io.db2imcp.catalog.host;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Ddl;
import io.db2imcp.catalog.FileLayout;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.LibraryContents;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.ManyColumns;
import io.db2imcp.catalog.NameFilter;
import io.db2imcp.catalog.Page;
import io.db2imcp.catalog.Premises;
import io.db2imcp.catalog.Search;
import io.db2imcp.catalog.SearchText;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.TableKind;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.catalog.dependency.FileName;
import io.db2imcp.catalog.dependency.RelatedObject;
import io.db2imcp.catalog.dependency.StoredSql;
import io.db2imcp.catalog.history.HistoryProbe;
import io.db2imcp.catalog.index.AccessPaths;
import io.db2imcp.catalog.index.Constraint;
import io.db2imcp.catalog.index.IndexAdvice;
import io.db2imcp.catalog.index.Indexes;
import io.db2imcp.catalog.index.LibraryKeys;
import io.db2imcp.catalog.index.UniqueKeys;
import io.db2imcp.catalog.routine.Functions;
import io.db2imcp.catalog.routine.Functions.Overload;
import io.db2imcp.catalog.routine.Routines;
import io.db2imcp.catalog.statistics.Journaling;
import io.db2imcp.catalog.statistics.ProfileQuery;
import io.db2imcp.catalog.statistics.Statistics;
import io.db2imcp.config.LibrarySet;
import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.value.BoundSql;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Set;

/**
 * Every read of the catalog, so that an operator can try them all before an agent does. They ask
 * about SYSIBM.SYSDUMMY1, which every system has and which holds nobody's data.
 */
public final class DoctorProbes {
  /**
   * Some reads that serve one purpose.
   *
   * @param advice what to do if they fail
   * @param needed false if the server only says less without them
   */
  public record Step(String name, Runnable reads, String advice, boolean needed) {}

  /** The step that a setting can make needless. */
  public static final String PARSE_CHECK = "parse check";

  private static final String LIBRARY_NAME = "SYSIBM";
  private static final String TABLE_NAME = "SYSDUMMY1";
  private static final Library LIBRARY = new Library(LIBRARY_NAME, LIBRARY_NAME);
  private static final Library OWN_LIBRARY = new Library("QGPL", "QGPL");
  private static final LibrarySet ONE_LIBRARY = LibrarySet.only(List.of(LIBRARY_NAME));
  static final Table TABLE = dummyAs(TableKind.TABLE);
  private static final NameFilter FILTER = NameFilter.parse(TABLE_NAME);
  private static final Page.Request PAGE = new Page.Request(0, 5);

  private final Catalog catalog;

  public DoctorProbes(Catalog catalog) {
    this.catalog = catalog.fresh();
  }

  /** Some reads depend on the kind of file. Their statements run whatever kind it really is. */
  private static Table dummyAs(TableKind kind) {
    return new Table(LIBRARY, TABLE_NAME, TABLE_NAME, kind, null, null, "", false, false, false);
  }

  public List<Step> steps() {

    return List.of(
        needed("tables and columns", "SYSTABLES and SYSCOLUMNS", this::names),
        needed("lists and searches", "SYSTABLES and OBJECT_STATISTICS", this::lists),
        needed("constraints", "SYSCST and the other constraint views", this::constraints),
        needed("indexes", "SYSINDEXES, SYSKEYS and SYSPARTITIONINDEXES", this::indexes),
        new Step(
            "DDS keys and members",
            this::layout,
            "describe_table goes on without them, and a metric needs the cardinality of each join. They need QSYS.QADBKATR, SYSFILES and SYSPARTITIONSTAT.",
            false),
        needed("statistics", "SYSTABLESTAT and SYSCOLUMNSTAT", this::statistics),
        needed(
            "index advice",
            "SYSIXADV",
            () ->
                IndexAdvice.read(
                    catalog, LIBRARY, TABLE, LocalDateTime.of(2000, 1, 1, 0, 0), PAGE)),
        needed(
            "journals", "OBJECT_STATISTICS", () -> Journaling.read(catalog, LIBRARY, FILTER, PAGE)),
        new Step(
            "row history",
            () -> HistoryProbe.run(catalog, TABLE),
            "Only the toolset history needs these statements. For journals, it needs 7.5, 7.4 with Db2 group level 20, or 7.3 with level 28.",
            false),
        needed("routines", "SYSROUTINES and SYSPARMS", this::routines),
        needed(
            "dependencies",
            "SYSVIEWS, SYSPERIODS and the views whose names end in DEP",
            this::dependencies),
        new Step(
            "logical files",
            this::logicalFiles,
            "Callers with a mask, a row rule or a deny cannot read logical files until the profile can see their physical files in QSYS2.SYSFILES.",
            false),
        needed("related objects", "SYSTOOLS.RELATED_OBJECTS", this::related),
        needed("services", "SERVICES_INFO", () -> new ServiceDirectory().entries(catalog)),
        new Step(
            "DDL",
            this::ddl,
            "The data source needs access=read call, and the profile authority to GENERATE_SQL.",
            true),
        new Step(
            PARSE_CHECK,
            this::parse,
            "Install the current Db2 group PTF for PARSE_STATEMENT, or set QUERY_PARSE_CHECK=false.",
            true),
        new Step(
            "error help",
            () ->
                catalog.list(
                    BoundSql.of(Db2System.HELP, Db2Diagnosis.OBJECT_NOT_FOUND), row -> row),
            "Without SYSTOOLS.SQLCODE_INFO, errors need errors=full on the data source.",
            false));
  }

  private static Step needed(String name, String objects, Runnable reads) {
    return new Step(
        name,
        reads,
        "Install the current Db2 group PTF, and let the profile use "
            + objects
            + ". If it still fails, report it with doctor --json.",
        true);
  }

  private Table dummy() {
    return catalog.table(LIBRARY_NAME, TABLE_NAME).orElse(TABLE);
  }

  private void names() {
    catalog.library(OWN_LIBRARY.name());
    catalog.columns(dummy());
    catalog.tableNames(LIBRARY_NAME);
    LibraryContents contents = new LibraryContents(catalog, LIBRARY);
    contents.tables(PAGE.limit());
    contents.fields(List.of(TABLE));
    new ManyColumns(catalog, List.of(TABLE)).named(List.of("IBMREQD"));
  }

  private void lists() {
    Listings listings = new Listings(catalog);
    listings.schemas(ONE_LIBRARY, NameFilter.parse(LIBRARY_NAME), PAGE);
    listings.sizedSchemas(ONE_LIBRARY, NameFilter.parse(null), false, PAGE);
    listings.libraries();
    listings.tablesByType(LIBRARY_NAME, TableKind.ALL, FILTER, PAGE);
    listings.tables(LIBRARY_NAME, List.of(TableKind.TABLE, TableKind.VIEW), FILTER, PAGE);
    new Search(catalog, ONE_LIBRARY, false).tables(SearchText.parse(TABLE_NAME), PAGE);
    new Search(catalog, ONE_LIBRARY, false).columns(SearchText.parse("IBMREQD"), PAGE);
  }

  private void constraints() {
    Constraint.of(catalog, TABLE);
    new LibraryKeys(catalog, LIBRARY).declared();
    new FileLayout(catalog, TABLE).key();
  }

  private void indexes() {
    AccessPaths.over(catalog, LIBRARY_NAME, List.of(TABLE_NAME));
    new UniqueKeys(catalog, List.of(TABLE)).ofIndexes();
    Indexes indexes = new Indexes(catalog, LIBRARY);
    indexes.find(TABLE_NAME);
    indexes.notFound(TABLE_NAME);
  }

  private void layout() {
    FileLayout file = new FileLayout(catalog, dummyAs(TableKind.PHYSICAL_FILE));
    file.members().counted(PAGE.limit());
    file.members().names();
    file.members().aliases();
    file.key();
    new LibraryKeys(catalog, LIBRARY).ofFiles();
    new UniqueKeys(catalog, List.of(TABLE)).ofFiles();
    UniqueKeys.uniqueAmong(catalog, List.of(FileName.of(TABLE)));
  }

  private void statistics() {
    Statistics statistics = new Statistics(catalog, TABLE);
    Statistics.rowCounts(catalog, List.of(TABLE));
    statistics.ofTable();
    statistics.ofColumns();
    ProfileQuery profile = new ProfileQuery(TABLE, catalog.columns(TABLE), Set.of());
    catalog.list(BoundSql.of(profile.sql()), row -> row);
  }

  private void routines() {
    Routines routines = new Routines(catalog, LIBRARY);
    routines.parameters(routines.list(NameFilter.parse("SQL"), "PROCEDURE", PAGE).rows());
    routines.find(TABLE_NAME, TABLE_NAME, null, PAGE);
    routines.spellings();
    Functions.overloads(catalog, LIBRARY, TABLE_NAME);
    Functions.names(catalog, LIBRARY);
  }

  private void dependencies() {
    Premises premises = new Premises();
    Catalog noting = catalog.noting(premises);
    Dependencies dependencies = new Dependencies(noting, List.of());
    for (TableKind kind : List.of(TableKind.VIEW, TableKind.MATERIALIZED_QUERY_TABLE)) {
      dependencies.of(ownFile(kind));
      StoredSql.queryOf(catalog, ownFile(kind));
    }
    StoredSql.readAhead(catalog.fresh(), List.of(ownFile(TableKind.VIEW)));
    dependencies.historyOf(ownFile(TableKind.TABLE));
    dependencies.of(new Base.OfVariable(OWN_LIBRARY, TABLE_NAME));
    dependencies.of(new Base.OfRoutine(OWN_LIBRARY, TABLE_NAME));
    List<Overload> overloads =
        List.of(new Overload(TABLE_NAME, TABLE_NAME, true, "SQL", "READS", ""));
    dependencies.ofOverloads(LIBRARY, overloads);
    StoredSql.bodiesOf(catalog, LIBRARY, overloads);
    noting.aliasesOf(TABLE, List.of(LIBRARY_NAME));
    noting.table("QSYS2", "SYSTABLES");
    try {
      premises.confirm(catalog);
    } catch (Premises.Outdated e) {
      throw new Failure(
          Failure.Kind.OTHER, "Two reads of the same definitions gave different rows.");
    }
  }

  /** IBM's own objects are not looked into, so these reads ask about a name in a user library. */
  private static Table ownFile(TableKind kind) {
    return new Table(
        OWN_LIBRARY, TABLE_NAME, TABLE_NAME, kind, null, null, "", false, false, false);
  }

  /** Also follows one real logical file to its physical file, if the default library has one. */
  private void logicalFiles() {
    Dependencies dependencies = new Dependencies(catalog, List.of());
    dependencies.of(ownFile(TableKind.LOGICAL_FILE));
    String library = catalog.defaultLibrary();
    if (library != null) {
      new Listings(catalog)
          .tables(
              catalog.library(library).name(),
              List.of(TableKind.LOGICAL_FILE),
              NameFilter.parse(null),
              new Page.Request(0, 1))
          .rows()
          .forEach(file -> requireAnswer(!dependencies.of(file).contains(new Base.Unknown())));
    }
  }

  private void related() {
    RelatedObject.of(catalog, TABLE);
  }

  private void ddl() {
    String type = dummy().kind() == TableKind.VIEW ? "VIEW" : "TABLE";
    requireAnswer(
        !new Ddl(false, true).generate(catalog, LIBRARY_NAME, TABLE_NAME, type).isEmpty());
  }

  private void parse() {
    String statement = "SELECT IBMREQD FROM " + TABLE.qualifiedName();
    ParsedName.in(statement, catalog);
    requireAnswer(!StatementName.in(statement, catalog).isEmpty());
  }

  private static void requireAnswer(boolean answered) {
    if (!answered) {
      throw Failure.notFound("The statement ran, but gave no rows.");
    }
  }
}
