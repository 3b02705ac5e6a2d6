package io.db2imcp.catalog.program;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Library;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the programs of one library referred to when they were compiled. No SQL service tells this,
 * so it comes from the command DSPPGMREF, through a file in QTEMP.
 */
public final class ProgramReferences {
  private static final int MOST = 500_000;
  private static final String CALL = "CALL QSYS2.QCMDEXC(?)";
  private static final String OUTFILE = "DB2IMCPREF";
  private static final String COMMAND =
      "QSYS/DSPPGMREF PGM(%s/*ALL) OBJTYPE(*ALL) OUTPUT(*OUTFILE) OUTFILE(QTEMP/%s) OUTMBR(*FIRST *REPLACE)";
  private static final String READ =
      """
      SELECT DISTINCT WHPNAM, WHSPKG, WHLNAM, WHFNAM, WHOTYP, WHFUSG FROM QTEMP.%s
      WHERE WHSPKG NOT IN ('M', 'S') FETCH FIRST %d ROWS ONLY"""
          .formatted(OUTFILE, MOST + 1);

  /**
   * @param library as it was at compile time: a name, or a value such as *LIBL
   * @param type such as *FILE or *PGM
   * @param usage for a file, the sum of 1 for input, 2 for output and 4 for update
   */
  public record Reference(Program from, String library, String name, String type, int usage) {}

  /** One row of the cache, which is bounded by rows and could not hold each reference as one. */
  private record Target(String name, List<Reference> references) {}

  private record OfLibrary(Library library) {}

  private final List<Target> targets;

  private ProgramReferences(List<Target> targets) {
    this.targets = targets;
  }

  /**
   * Cached. The command fails in a library that has no program which the profile may use.
   *
   * @param library as the catalog gave it
   */
  public static ProgramReferences of(Catalog catalog, Library library) {
    return new ProgramReferences(
        catalog.remembered(new OfLibrary(library), () -> read(catalog, library)));
  }

  private static List<Target> read(Catalog catalog, Library library) {
    String command = COMMAND.formatted(PlainNames.require(library.systemName()), OUTFILE);
    Map<Program, Program> programs = new HashMap<>();
    List<Reference> all =
        catalog.listBetween(
            BoundSql.of(CALL, command),
            BoundSql.of(READ),
            BoundSql.of(CALL, "QSYS/DLTF FILE(QTEMP/" + OUTFILE + ")"),
            row ->
                new Reference(
                    programs.computeIfAbsent(programOf(library, row), first -> first),
                    CatalogRows.systemName(row, "WHLNAM").intern(),
                    CatalogRows.systemName(row, "WHFNAM").intern(),
                    row.text("WHOTYP").intern(),
                    row.integer("WHFUSG")));
    if (all.size() > MOST) {
      throw new Failure(
          Failure.Kind.OTHER, "The library has more than %d references.".formatted(MOST));
    }
    return all.stream().collect(Collectors.groupingBy(Reference::name)).entrySet().stream()
        .map(group -> new Target(group.getKey(), group.getValue()))
        .toList();
  }

  private static Program programOf(Library library, Row row) {
    Program.Type type =
        switch (row.text("WHSPKG")) {
          case "V" -> Program.Type.SERVICE_PROGRAM;
          case "Q" -> Program.Type.QUERY;
          default -> Program.Type.PROGRAM;
        };
    return new Program(library, CatalogRows.systemName(row, "WHPNAM"), type);
  }

  /** The references to objects of a type that have one of these system names, in any library. */
  public List<Reference> to(String type, Set<String> names) {
    return targets.stream()
        .filter(target -> names.contains(target.name()))
        .flatMap(target -> target.references().stream())
        .filter(reference -> reference.type().equals(type))
        .toList();
  }

  /** The programs that the command told anything of. */
  public Set<Program> programs() {
    return targets.stream()
        .flatMap(target -> target.references().stream())
        .map(Reference::from)
        .collect(Collectors.toSet());
  }
}
