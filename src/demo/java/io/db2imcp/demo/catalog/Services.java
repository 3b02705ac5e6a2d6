package io.db2imcp.demo.catalog;

import io.db2imcp.demo.dialect.ParsedNames;
import io.db2imcp.demo.journal.Journal;
import io.db2imcp.demo.model.Db2Error;
import io.db2imcp.demo.model.Dictionary;
import io.db2imcp.demo.model.SqlObject.Routine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;

/** The system's table functions and procedures. An absent or null argument is an empty string. */
record Services(Dictionary dictionary, Journal journal, Connection h2) {

  Stream<Row> call(Routine routine, List<String> arguments) throws SQLException {
    ObjectServices objects = new ObjectServices(dictionary);
    return switch (routine.name()) {
      case "OBJECT_STATISTICS" ->
          objects.statistics(arguments.get(0), arguments.get(1), arguments.get(2));
      case "RELATED_OBJECTS" -> objects.related(arguments.get(0), arguments.get(1));
      case "PARSE_STATEMENT" -> parse(arguments.get(0), !arguments.get(1).equals("*SQL"));
      case "GENERATE_SQL" -> new GeneratedSql(dictionary, byName(routine, arguments)).rows();
      case "DISPLAY_JOURNAL" -> {
        Map<String, String> named = byName(routine, arguments);
        yield new JournalServices(dictionary, journal)
            .display(name -> named.getOrDefault(name, ""));
      }
      case "IFS_READ_UTF8" -> new SourceMembers(dictionary, h2).read(arguments.get(0));
      case "ACTIVE_JOB_INFO" ->
          SampleJobs.active(arguments.get(1), arguments.get(2), arguments.get(3), arguments.get(4));
      case "JOBLOG_INFO" -> SampleJobs.log(arguments.get(0));
      case "MESSAGE_QUEUE_INFO" -> SampleJobs.queue(arguments.get(1), arguments.get(2));
      case "SQLCODE_INFO" -> message(arguments.get(0));
      default -> throw Db2Error.DEMO_LIMIT.with(routine.name());
    };
  }

  private static Map<String, String> byName(Routine routine, List<String> arguments) {
    return IntStream.range(0, arguments.size())
        .boxed()
        .collect(
            Collectors.toMap(i -> routine.parameters().get(i).column().name(), arguments::get));
  }

  private Stream<Row> parse(String sql, boolean systemNaming) {
    ParsedNames.Parsed parsed = ParsedNames.of(sql, systemNaming, dictionary);
    return parsed.names().stream()
        .map(
            name ->
                new Row()
                    .set("NAME_TYPE", name.type())
                    .set("SCHEMA", name.schema())
                    .set("NAME", name.name())
                    .set("COLUMN_NAME", name.column())
                    .set("USAGE_TYPE", name.usage())
                    .set("SQL_STATEMENT_TYPE", parsed.type()));
  }

  private static Stream<Row> message(String code) {
    return Arrays.stream(Db2Error.values())
        .filter(error -> code.replace("-", "").equals(Integer.toString(-error.code())))
        .limit(1)
        .map(
            error ->
                new Row()
                    .set("MESSAGE_ID", error.messageId())
                    .set("MESSAGE_TEXT", error.text())
                    .set("MESSAGE_SECOND_LEVEL_TEXT", error.help()));
  }

  /** The rows of a file that DSPPGMREF has written to this job's QTEMP. */
  Stream<Row> outfile(String name) {
    SessionLocal job = (SessionLocal) ((JdbcConnection) h2).getSession();
    String library = job.getVariable("QTEMP/" + name).getString();
    if (library == null) {
      throw Db2Error.NOT_FOUND.with(name, "QTEMP", "FILE");
    }
    return new ProgramViews(dictionary).references(library);
  }

  static Stream<Row> environment() {
    return Stream.of(
        new Row()
            .set("OS_NAME", "IBM i")
            .set("OS_VERSION", "7")
            .set("OS_RELEASE", "5")
            .set("HOST_NAME", Dictionary.SERVER)
            .set("TOTAL_MEMORY", Runtime.getRuntime().maxMemory() >> 20));
  }

  /** The rows of SERVICES_INFO: those of IBM's services that the demo has. */
  static Stream<Row> list() {
    return Stream.of(
        service(
            "QSYS2.DISPLAY_JOURNAL",
            "TABLE FUNCTION",
            "JOURNAL",
            "V6R1M0",
            "SELECT * FROM TABLE(QSYS2.DISPLAY_JOURNAL('SALES', 'QSQJRN', OBJECT_LIBRARY => 'SALES',"
                + " OBJECT_NAME => 'CUSMAS', OBJECT_OBJTYPE => '*FILE', OBJECT_MEMBER => '*ALL'))"),
        service(
            "QSYS2.GENERATE_SQL",
            "PROCEDURE",
            "DATABASE-UTILITY",
            "V7R1M0",
            "CALL QSYS2.GENERATE_SQL('ORDERS', 'SALES', 'TABLE')"),
        view(
            "QSYS2.JOURNALED_OBJECTS",
            "JRN_OBJS",
            "JOURNAL",
            "V7R3M0",
            "SELECT * FROM QSYS2.JOURNALED_OBJECTS WHERE OBJECT_LIBRARY = 'SALES'"),
        view(
            "QSYS2.JOURNAL_RECEIVER_INFO",
            "JOURN00001",
            "JOURNAL",
            "V7R3M0",
            "SELECT * FROM QSYS2.JOURNAL_RECEIVER_INFO WHERE JOURNAL_LIBRARY = 'SALES'"),
        service(
            "QSYS2.OBJECT_STATISTICS",
            "TABLE FUNCTION",
            "LIBRARIAN",
            "V6R1M0",
            "SELECT * FROM TABLE(QSYS2.OBJECT_STATISTICS('SALES', '*FILE'))"),
        service(
            "QSYS2.PARSE_STATEMENT",
            "TABLE FUNCTION",
            "DATABASE-APPLICATION",
            "V7R2M0",
            "SELECT * FROM TABLE(QSYS2.PARSE_STATEMENT('SELECT TOTAL FROM ORDERS'))"),
        view(
            "QSYS2.SERVICES_INFO",
            "SERV_INFO",
            "APPLICATION",
            "V7R1M0",
            "SELECT * FROM QSYS2.SERVICES_INFO"),
        view(
            "QSYS2.SYSMEMBERSTAT",
            "SYSMSTAT",
            "DATABASE-UTILITY",
            "V7R4M0",
            "SELECT * FROM QSYS2.SYSMEMBERSTAT WHERE TABLE_SCHEMA = 'SALES'"),
        view("QSYS2.USER_INFO", "USER_INFO", "SECURITY", "V6R1M0", "SELECT * FROM QSYS2.USER_INFO"),
        view(
            "SYSIBMADM.ENV_SYS_INFO",
            "ENVSYSINFO",
            "COMMUNICATION",
            "V6R1M0",
            "SELECT * FROM SYSIBMADM.ENV_SYS_INFO"),
        service(
            "SYSTOOLS.RELATED_OBJECTS",
            "TABLE FUNCTION",
            "DATABASE-UTILITY",
            "V7R3M0",
            "SELECT * FROM TABLE(SYSTOOLS.RELATED_OBJECTS('SALES', 'CUSMAS'))"),
        service(
            "SYSTOOLS.SQLCODE_INFO",
            "TABLE FUNCTION",
            "DATABASE-APPLICATION",
            "V7R4M0",
            "SELECT * FROM TABLE(SYSTOOLS.SQLCODE_INFO(-204))"));
  }

  private static Row view(
      String qualifiedName, String systemName, String category, String release, String example) {
    return service(qualifiedName, "VIEW", category, release, example)
        .set("OBJECT_TYPE", "*FILE")
        .set("SYSTEM_OBJECT_NAME", systemName);
  }

  private static Row service(
      String qualifiedName, String type, String category, String release, String example) {
    String[] name = qualifiedName.split("\\.");
    return new Row()
        .set("SERVICE_SCHEMA_NAME", name[0])
        .set("SERVICE_NAME", name[1])
        .set("SQL_OBJECT_TYPE", type)
        .set("SERVICE_CATEGORY", category)
        .set("EARLIEST_POSSIBLE_RELEASE", release)
        .set("EXAMPLE", example + ";\r\n");
  }
}
