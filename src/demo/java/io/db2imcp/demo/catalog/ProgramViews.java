package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.Program;
import io.db2imcp.demo.model.Program.Reference;
import io.db2imcp.demo.model.Program.SourceMember;
import io.db2imcp.demo.model.SqlObject;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The catalog's rows about programs. */
record ProgramViews(Dictionary dictionary) {
  /** Every ILE program is bound to a run-time service program of IBM's. */
  private static final Reference RUN_TIME = new Reference("QSYS", "QLEAWI", "*SRVPGM", 0);

  private Stream<Program> compiled() {
    return dictionary.programs().filter(program -> !program.type().equals("*QRYDFN"));
  }

  private static Row of(Program program) {
    return new Row()
        .set("PROGRAM_LIBRARY", program.library().systemName())
        .set("PROGRAM_SCHEMA", program.library().name())
        .set("PROGRAM_NAME", program.name())
        .set("SYSTEM_PROGRAM_NAME", program.name())
        .set("OBJECT_TYPE", program.type());
  }

  private static Row withSource(Row row, Program program, SourceMember source) {
    Object changed = program.created().truncatedTo(ChronoUnit.SECONDS);
    return row.set("SOURCE_FILE_LIBRARY", source.library())
        .set("SOURCE_FILE", source.file())
        .set("SOURCE_FILE_MEMBER", source.member())
        .set("SOURCE_CHANGE_TIMESTAMP", changed)
        .set("SOURCE_FILE_CHANGE_TIMESTAMP", changed);
  }

  /** PROGRAM_INFO, which names the source only of a program that is not ILE. */
  Stream<Row> programs() {
    return compiled()
        .map(
            program -> {
              Row row =
                  of(program)
                      .set("PROGRAM_TYPE", program.isIle() ? "ILE" : "OPM")
                      .set("PROGRAM_ATTRIBUTE", program.language())
                      .set("TEXT_DESCRIPTION", program.text());
              return program.isIle() || program.members().isEmpty()
                  ? row
                  : withSource(row, program, program.members().get(0));
            });
  }

  /** BOUND_MODULE_INFO. A module without a member stands for one from a stream file. */
  Stream<Row> modules() {
    return compiled()
        .filter(Program::isIle)
        .flatMap(
            program ->
                program.members().isEmpty()
                    ? Stream.of(of(program).set("BOUND_MODULE", program.name()))
                    : program.members().stream()
                        .map(
                            source ->
                                withSource(of(program), program, source)
                                    .set("BOUND_MODULE", source.member())));
  }

  private static Stream<Reference> referencesOf(Program program) {
    return Stream.concat(
        program.references().stream(), program.isIle() ? Stream.of(RUN_TIME) : Stream.empty());
  }

  /** BOUND_SRVPGM_INFO. */
  Stream<Row> bindings() {
    return compiled()
        .flatMap(
            program ->
                referencesOf(program)
                    .filter(reference -> reference.type().equals("*SRVPGM"))
                    .map(
                        reference ->
                            of(program)
                                .set("BOUND_SERVICE_PROGRAM_LIBRARY", reference.library())
                                .set("BOUND_SERVICE_PROGRAM", reference.name())));
  }

  private static Row withSql(Program program) {
    return of(program)
        .set("PROGRAM_TYPE", program.type())
        .set("MODULE_NAME", program.isIle() ? program.name() : null)
        .set("NAMING", "*SYS")
        .set("DECIMAL_POINT", "*PERIOD")
        .set("SQL_STRING_DELIMITER", "*APOSTSQL");
  }

  /** SYSPROGRAMSTAT. */
  Stream<Row> withSql() {
    return compiled().filter(program -> !program.statements().isEmpty()).map(ProgramViews::withSql);
  }

  /** SYSPROGRAMSTMTSTAT. */
  Stream<Row> statements() {
    return compiled()
        .flatMap(
            program ->
                IntStream.range(0, program.statements().size())
                    .mapToObj(
                        i ->
                            withSql(program)
                                .set("STATEMENT_NUMBER", i + 1)
                                .set("STATEMENT_TEXT", program.statements().get(i))));
  }

  /** SYSTRIGGERS. */
  Stream<Row> triggers() {
    return compiled()
        .flatMap(
            program ->
                program.triggers().stream()
                    .filter(trigger -> dictionary.object(trigger.table().id()) != null)
                    .map(
                        trigger ->
                            new Row()
                                .set("TRIGGER_SCHEMA", trigger.table().library().name())
                                .set("TRIGGER_NAME", trigger.name())
                                .set("EVENT_OBJECT_SCHEMA", trigger.table().library().name())
                                .set("EVENT_OBJECT_TABLE", trigger.table().name())
                                .set("ACTION_TIMING", trigger.timing())
                                .set("EVENT_MANIPULATION", trigger.event())
                                .flag("ENABLED", false)
                                .set("TRIGGER_PROGRAM_LIBRARY", program.library().systemName())
                                .set("TRIGGER_PROGRAM_NAME", program.name())));
  }

  /** What DSPPGMREF writes for a library. */
  Stream<Row> references(String library) {
    return dictionary
        .programs()
        .filter(program -> program.library().systemName().equals(library))
        .flatMap(
            program ->
                referencesOf(program)
                    .map(
                        reference ->
                            new Row()
                                .set("WHLIB", library)
                                .set("WHPNAM", program.name())
                                .set("WHSPKG", kindCode(program))
                                .set("WHFNAM", reference.name())
                                .set("WHLNAM", reference.library())
                                .set("WHOTYP", reference.type())
                                .set("WHFUSG", reference.usage())));
  }

  private static String kindCode(Program program) {
    return program.type().equals("*PGM") ? "P" : program.type().equals("*SRVPGM") ? "V" : "Q";
  }

  /**
   * A member takes its type and its text from the program that was compiled from it. Unless its
   * file has changed since, it also has the time that the program records for it.
   */
  Row describing(Row row, SqlObject file, String member, LocalDateTime changed) {
    SourceMember source = new SourceMember(file.library().name(), file.name(), member);
    Optional<Program> compiled = dictionary.compiledFrom(source);
    row.set(
        "LAST_SOURCE_UPDATE_TIMESTAMP",
        compiled.map(Program::created).filter(changed::isBefore).orElse(changed));
    return compiled.isEmpty()
        ? row
        : row.set(
                "SOURCE_TYPE",
                (compiled.get().statements().isEmpty() ? "" : "SQL") + compiled.get().language())
            .set("PARTITION_TEXT", compiled.get().text())
            .set("TEXT_DESCRIPTION", compiled.get().text());
  }
}
