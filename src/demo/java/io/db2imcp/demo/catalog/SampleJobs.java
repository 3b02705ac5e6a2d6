package io.db2imcp.demo.catalog;

import io.db2imcp.demo.model.Db2Error;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An invented moment on the system. A clerk has an invoice open for update. The night run has given
 * up waiting for it and asks the operator what to do, and a JDBC client is still waiting.
 */
final class SampleJobs {
  private static final String CLERK = "205290/ALICE/QPADEV0004";
  private static final String NIGHT = "205311/BATCH/INVDAY";
  private static final String CLIENT = "205340/QUSER/QZDASOINIT";
  private static final LocalDateTime START = LocalDateTime.of(2026, 11, 30, 22, 0);

  /**
   * @param function its type and its name, as WRKACTJOB shows them
   */
  private record Job(
      String name,
      String subsystem,
      String user,
      String type,
      String function,
      String status,
      int cpuMillis,
      int megabytes,
      @Nullable String sql) {}

  private record Message(
      String id, String type, int severity, String from, String to, String text, String help) {}

  private static final List<Job> JOBS =
      List.of(
          new Job(CLERK, "QINTER", "ALICE", "INT", "PGM-INV300", "DSPW", 840, 14, null),
          new Job(NIGHT, "QBATCH", "BATCH", "BCH", "PGM-INVDAY", "MSGW", 61_250, 96, null),
          new Job(
              CLIENT,
              "QUSRWRK",
              "BOB",
              "PJ",
              "",
              "LCKW",
              2_310,
              41,
              "UPDATE LEGACY.INVHDR SET IHSTAT = 'P' WHERE IHINVN = 500042"),
          new Job(
              "205338/QUSER/QZDASOINIT",
              "QUSRWRK",
              "CAROL",
              "PJ",
              "",
              "RUN",
              412_900,
              2_180,
              "SELECT NAME FROM PAYROLL.EMPLOYEES WHERE SALARY > 90000"),
          new Job("204002/QSYS/QBATCH", "QBATCH", "QSYS", "SBS", "", "DEQW", 120, 3, null));

  private static final List<Message> NIGHT_LOG =
      List.of(
          new Message(
              "CPF1124",
              "INFORMATIONAL",
              0,
              "QSYS/QWTPIIPP",
              "LEGACY/INVDAY",
              "The job has started in subsystem QBATCH.",
              ""),
          new Message(
              "CPF5027",
              "DIAGNOSTIC",
              30,
              "QSYS/QDBSIGEX",
              "LEGACY/INV200",
              "Record 42 of INVHDR is held by job " + CLERK + ".",
              "The other job has read the record for update. Try again when it has finished."),
          new Message(
              "SQL0913",
              "DIAGNOSTIC",
              30,
              "QSYS/QSQRUN3",
              "LEGACY/INV200",
              "A row of INVHDR in LEGACY is in use.",
              "The job log names the job that holds the lock."),
          new Message(
              "CPA0701",
              "SENDER",
              99,
              "QSYS/QCLXERR",
              "LEGACY/INVDAY",
              "INVDAY could not mark invoice 500042 as paid. (C D I R)",
              "Reply R to try again, or C to cancel."));

  private SampleJobs() {}

  /** ACTIVE_JOB_INFO. The filter * asks for the caller's own job. */
  static Stream<Row> active(String subsystems, String name, String users, String detail) {
    if (name.equals("*")) {
      return Stream.of(new Row().set("CCSID", 37).set("DEFAULT_CCSID", 37));
    }
    return JOBS.stream()
        .filter(job -> isAmong(job.subsystem, subsystems) && isAmong(job.user, users))
        .filter(job -> isNamed(job.name.split("/")[2], name))
        .map(job -> row(job, detail.equals("ALL")));
  }

  private static boolean isAmong(String value, String list) {
    return list.isEmpty() || List.of(list.split(" *, *")).contains(value);
  }

  private static boolean isNamed(String name, String filter) {
    return List.of("", "*ALL", name).contains(filter)
        || (filter.endsWith("*") && name.startsWith(filter.substring(0, filter.length() - 1)));
  }

  private static Row row(Job job, boolean detailed) {
    Row row =
        new Row()
            .set("JOB_NAME", job.name)
            .set("SUBSYSTEM", job.subsystem)
            .set("AUTHORIZATION_NAME", job.user)
            .set("JOB_TYPE", job.type)
            .set("JOB_STATUS", job.status)
            .set("CPU_TIME", job.cpuMillis)
            .set("TEMPORARY_STORAGE", job.megabytes);
    if (!job.function.isEmpty()) {
      String[] function = job.function.split("-");
      row.set("FUNCTION_TYPE", function[0]).set("FUNCTION", function[1]);
    }
    return detailed && job.sql != null
        ? row.set("SQL_STATEMENT_TEXT", job.sql).set("SQL_STATEMENT_STATUS", "ACTIVE")
        : row;
  }

  /** JOBLOG_INFO. Only the night run has messages. */
  static Stream<Row> log(String job) {
    if (!job.equals("*") && JOBS.stream().noneMatch(one -> one.name.equals(job))) {
      throw Db2Error.SERVICE_FAILED.with("CPF3C53", "Job " + job + " was not found");
    }
    return job.equals(NIGHT)
        ? IntStream.range(0, NIGHT_LOG.size()).mapToObj(SampleJobs::message)
        : Stream.empty();
  }

  private static Row message(int index) {
    Message message = NIGHT_LOG.get(index);
    String[] from = message.from.split("/");
    String[] to = message.to.split("/");
    return new Row()
        .set("ORDINAL_POSITION", index + 1)
        .set("MESSAGE_ID", message.id)
        .set("MESSAGE_TYPE", message.type)
        .set("SEVERITY", message.severity)
        .set("MESSAGE_TIMESTAMP", index == 0 ? START : START.plusMinutes(14).plusSeconds(index))
        .set("FROM_JOB", NIGHT)
        .set("FROM_LIBRARY", from[0])
        .set("FROM_PROGRAM", from[1])
        .set("TO_LIBRARY", to[0])
        .set("TO_PROGRAM", to[1])
        .set("MESSAGE_TEXT", message.text)
        .set("MESSAGE_SECOND_LEVEL_TEXT", message.help);
  }

  /** MESSAGE_QUEUE_INFO. QSYSOPR holds the inquiry that the night run waits on. */
  static Stream<Row> queue(String name, String filter) {
    return name.equals("QSYSOPR") && filter.matches(".*(ALL|INQUIRY).*")
        ? Stream.of(message(NIGHT_LOG.size() - 1).set("MESSAGE_TYPE", "INQUIRY"))
        : Stream.empty();
  }

  static Stream<Row> recordLocks() {
    return Stream.of(lock(CLERK, "UPDATE", "HELD"), lock(CLIENT, "UPDATE", "WAITING"))
        .map(row -> row.set("SYSTEM_TABLE_MEMBER", "INVHDR").set("RELATIVE_RECORD_NUMBER", 42));
  }

  static Stream<Row> objectLocks() {
    return Stream.of(CLERK, NIGHT, CLIENT)
        .flatMap(
            job ->
                Stream.of(
                    lock(job, "*SHRRD", "HELD"),
                    lock(job, "*SHRUPD", "HELD").set("SYSTEM_TABLE_MEMBER", "INVHDR")));
  }

  private static Row lock(String job, String state, String status) {
    return new Row()
        .set("SYSTEM_TABLE_SCHEMA", "LEGACY")
        .set("SYSTEM_TABLE_NAME", "INVHDR")
        .set("SYSTEM_OBJECT_SCHEMA", "LEGACY")
        .set("SYSTEM_OBJECT_NAME", "INVHDR")
        .set("OBJECT_TYPE", "*FILE")
        .set("JOB_NAME", job)
        .set("LOCK_STATE", state)
        .set("LOCK_STATUS", status);
  }

  static Stream<Row> status() {
    return Stream.of(
        new Row()
            .set("TOTAL_JOBS_IN_SYSTEM", 1_412)
            .set("MAXIMUM_JOBS_IN_SYSTEM", 163_520)
            .set("ACTIVE_JOBS_IN_SYSTEM", JOBS.size())
            .set("ELAPSED_TIME", 60)
            .set("ELAPSED_CPU_USED", "37.4")
            .set("SYSTEM_ASP_STORAGE", 954_000)
            .set("SYSTEM_ASP_USED", "71.85")
            .set("CURRENT_TEMPORARY_STORAGE", 18_240));
  }

  static Stream<Row> ptfGroups() {
    return Stream.of(
        group("SF99950", "DB2 FOR IBM I", 8, "INSTALLED"),
        group("SF99950", "DB2 FOR IBM I", 9, "INSTALLED"),
        group("SF99958", "GROUP SECURITY", 41, "INSTALLED"),
        group("SF99958", "GROUP SECURITY", 44, "NOT INSTALLED"));
  }

  private static Row group(String name, String description, int level, String status) {
    return new Row()
        .set("COLLECTED_TIME", LocalDateTime.now(ZoneId.systemDefault()))
        .set("PTF_GROUP_NAME", name)
        .set("PTF_GROUP_DESCRIPTION", description)
        .set("PTF_GROUP_LEVEL", level)
        .set("PTF_GROUP_TARGET_RELEASE", "V7R5M0")
        .set("PTF_GROUP_STATUS", status);
  }
}
