package io.db2imcp.catalog;

import io.db2imcp.failure.Db2Diagnosis;
import io.db2imcp.failure.Failure;
import java.util.List;
import java.util.function.Supplier;

/** A catalog service that an older release may lack, and the level that brings it. */
public enum Service {
  OBJECT_STATISTICS("QSYS2.OBJECT_STATISTICS", "IBM i 7.3 with Technology Refresh 2, or 7.4"),
  RELATED_OBJECTS(
      "SYSTOOLS.RELATED_OBJECTS",
      "IBM i 7.3 with Technology Refresh 9, 7.4 with Technology Refresh 3 (Db2 group PTF SF99704"
          + " level 10), or 7.5"),
  SYSFILES(
      "QSYS2.SYSFILES",
      "the current Db2 group PTF of IBM i 7.3, 7.4 with Db2 group PTF SF99704 level 15, or 7.5"),
  DISPLAY_JOURNAL("QSYS2.DISPLAY_JOURNAL", "the current Db2 group PTF of IBM i 7.3 or later"),
  JOURNAL_RECEIVER_INFO(
      "QSYS2.JOURNAL_RECEIVER_INFO",
      "IBM i 7.3 with Db2 group PTF SF99703 level 28, 7.4 with SF99704 level 20, or 7.5"),
  PROGRAM_INFO(
      "QSYS2.PROGRAM_INFO and the views of bound objects",
      "IBM i 7.3 with Db2 group PTF SF99703 level 16, 7.4 with SF99704 level 4, or 7.5"),
  IFS_READ(
      "QSYS2.IFS_READ_UTF8",
      "IBM i 7.3 with Db2 group PTF SF99703 level 22, 7.4 with SF99704 level 10, or 7.5"),
  SERVICES_INFO("QSYS2.SERVICES_INFO", "IBM i 7.3, or the current Db2 group PTF of 7.1 or 7.2");

  private static final int NO_MATCHING_ROUTINE = -440;

  /** An older form of a service lacks columns, or takes other arguments. */
  private static final List<Integer> MISSING =
      List.of(
          Db2Diagnosis.OBJECT_NOT_FOUND,
          Db2Diagnosis.COLUMN_NOT_IN_TABLE,
          Db2Diagnosis.COLUMN_NOT_FOUND,
          NO_MATCHING_ROUTINE);

  private final String sqlName;
  private final String level;

  Service(String sqlName, String level) {
    this.sqlName = sqlName;
    this.level = level;
  }

  /** Runs a read of this service. If the system lacks it, the failure says what to install. */
  public <T> T ask(Supplier<T> read) {
    try {
      return read.get();
    } catch (Failure failure) {
      Db2Diagnosis diagnosis = failure.diagnosis();
      if (diagnosis == null || !MISSING.contains(diagnosis.sqlcode())) {
        throw failure;
      }
      throw Failure.fromDb2(
          "%s This needs %s as of %s.".formatted(failure.getMessage(), sqlName, level), diagnosis);
    }
  }
}
