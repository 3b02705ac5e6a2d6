package io.db2imcp.impact;

import io.db2imcp.testing.TestSystem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A shop that keeps its data, its programs and its source in three libraries. */
final class Workshop {
  /** The programs that use IMPDTA.BUSY. Every tenth names its field. */
  static final int MANY = 60;

  static final String QUANTITY =
      "{schema: 'IMPDTA', object: 'STOCK', field: 'STQTY', libraries: ['IMPPGM']}";

  private static final String FIELDS =
      "(SRCSEQ NUMERIC(6, 2), SRCDAT NUMERIC(6, 0), SRCDTA CHAR(80))";
  private static final List<String> LIBRARIES =
      List.of("IMPDTA", "IMPPGM", "IMPSRC", "\"IMP (X)\"");

  private Workshop() {}

  static void create() throws SQLException {
    drop();
    List<String> all = new ArrayList<>();
    LIBRARIES.forEach(library -> all.add("CREATE SCHEMA %1$s FOR SCHEMA %1$s".formatted(library)));
    all.add("CREATE PHYSICAL FILE IMPDTA.STOCK (STQTY DECIMAL(7, 0), STQTY2 DECIMAL(7, 0))");
    all.add("CREATE PHYSICAL FILE IMPDTA.BUSY (BSQTY DECIMAL(7, 0))");
    all.add("CREATE PHYSICAL FILE IMPDTA.HUGE (HGQTY DECIMAL(7, 0))");
    all.add(
        IntStream.rangeClosed(0, 1000)
            .mapToObj(" SOURCE IMPSRC.GONE (M%04d)"::formatted)
            .collect(
                Collectors.joining(
                    "", "CREATE PROGRAM IMPDTA.MODULES LANGUAGE RPGLE FILE HUGE", "")));
    all.add("CREATE PHYSICAL FILE IMPDTA.MOVES (MOVE_QTY FOR COLUMN MVQTY DECIMAL(7, 0))");
    all.add("CREATE LOGICAL FILE IMPDTA.MOVESL1 AS SELECT * FROM IMPDTA.MOVES WITH KEY (MOVE_QTY)");
    all.add("CREATE ALIAS IMPDTA.BY_QUANTITY FOR IMPDTA.MOVESL1");
    all.add(source("MORE", Stream.of("FIXED", "COBOL", "CLEARED", "HALFREAD")));
    all.addAll(member("MORE", "FIXED", "     C  N10MVQTY         IFGT      0"));
    all.addAll(member("MORE", "COBOL", "           ADD MOVE-QTY TO TOTAL."));
    all.addAll(member("MORE", "HALFREAD", "exec sql selekt moves;"));
    all.add(program("FIXED", "RPGLE SOURCE IMPSRC.MORE (FIXED) FILE IMPDTA.MOVES"));
    all.add(program("COBOL", "CBLLE SOURCE IMPSRC.MORE (COBOL) FILE IMPDTA.MOVES"));
    all.add(program("CLEARED", "RPGLE SOURCE IMPSRC.MORE (CLEARED) FILE IMPDTA.MOVES"));
    all.add(program("HALFREAD", "RPGLE SOURCE IMPSRC.MORE (HALFREAD) SQL 'SELEKT MOVES'"));
    all.add(program("ALIASED", "RPGLE SQL 'DELETE FROM BY_QUANTITY WHERE MVQTY = : H'"));
    all.add("CREATE TABLE IMPSRC.LOOKSLIKE " + FIELDS);
    all.add(
        source("SRC", Stream.of("OLDRPG", "PREFIXED", "LOOKALIKE", "FROMTEST", "EMPTY", "ÅR$1")));
    all.add(source("WORK", Stream.of("EDITED")));
    all.add(source("BULK", IntStream.range(0, MANY).mapToObj("P%03d"::formatted)));
    all.addAll(member("SRC", "OLDRPG", "     C                     Z-ADDSTQTY     TOTAL"));
    all.addAll(member("SRC", "PREFIXED", "total += in_stqty;"));
    all.addAll(member("SRC", "LOOKALIKE", "total += STQTY2 + LASTQTY;"));
    all.addAll(member("SRC", "FROMTEST", "total = StQty;"));
    all.addAll(member("SRC", "ÅR$1", "// Größe ändern", "", "x = '100%';"));
    for (int i = 0; i < MANY; i++) {
      String name = "P%03d".formatted(i);
      if (i % 10 == 0) {
        all.addAll(member("BULK", name, "read BUSY;", "total += BSQTY;"));
      }
      all.add(program(name, "RPGLE SOURCE IMPSRC.BULK (" + name + ") FILE IMPDTA.BUSY"));
    }
    all.addAll(
        List.of(
            program("OLDRPG", "RPG SOURCE IMPSRC.SRC (OLDRPG) FILE STOCK FOR INPUT CALLS STOCK"),
            program("PREFIXED", "RPGLE SOURCE IMPSRC.SRC (PREFIXED) FILE IMPDTA.STOCK"),
            program("LOOKALIKE", "RPGLE SOURCE IMPSRC.SRC (LOOKALIKE) FILE IMPDTA.STOCK"),
            program("FROMTEST", "RPGLE SOURCE IMPSRC.SRC (FROMTEST) FILE TESTDTA.STOCK"),
            program(
                "EDITED",
                "RPGLE COMPILED '2020-01-01T00:00' SOURCE IMPSRC.WORK (EDITED) FILE IMPDTA.STOCK"),
            program("SQLONLY", "CBL SQL 'DECLARE C1 CURSOR FOR SELECT STQTY FROM IMPDTA / STOCK'"),
            program("NAMESAKE", "RPGLE SQL 'DELETE FROM TESTDTA . STOCK WHERE STQTY = : H'"),
            program("LONGER", "RPGLE SQL 'DELETE FROM OLDSTOCK WHERE STQTY = : H'"),
            program("GARBLED", "RPGLE SQL 'SELEKT STOCK'"),
            program("LOCKED", "CLP"),
            "CREATE PROGRAM IMPDTA.STOCK LANGUAGE CLLE",
            "CREATE PROGRAM \"IMP (X)\".ODD LANGUAGE CLLE"));
    TestSystem.demo(Map.of()).execute(all.toArray(String[]::new));
  }

  static void drop() throws SQLException {
    TestSystem.demo(Map.of())
        .execute(
            LIBRARIES.stream().map(name -> "DROP SCHEMA IF EXISTS " + name).toArray(String[]::new));
  }

  private static String program(String name, String rest) {
    return "CREATE PROGRAM IMPPGM.%s LANGUAGE %s".formatted(name, rest);
  }

  private static String source(String file, Stream<String> members) {
    return "CREATE PHYSICAL FILE IMPSRC.%s %s MEMBERS (%s)"
        .formatted(file, FIELDS, members.collect(Collectors.joining(", ")));
  }

  private static List<String> member(String file, String member, String... lines) {
    return List.of(
        "CREATE OR REPLACE ALIAS IMPSRC.MEMBER FOR IMPSRC.%s (%s)".formatted(file, member),
        Stream.of(lines)
            .map(line -> "(1, 0, '" + line.replace("'", "''") + "')")
            .collect(Collectors.joining(", ", "INSERT INTO IMPSRC.MEMBER VALUES ", "")));
  }
}
