package io.db2imcp.demo.store;

import io.db2imcp.demo.model.Resources;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fills the members of the sample source files, from the folder {@code source}. */
final class SampleSource {
  /** Each is a source file of LEGACY and a member. */
  static final List<String> FILES =
      List.of(
          "source/QRPGLESRC.CREDIT",
          "source/QRPGLESRC.INV100",
          "source/QRPGLESRC.INV200",
          "source/QRPGLESRC.INV300",
          "source/QRPGLESRC.INV400",
          "source/QRPGLESRC.INV900",
          "source/QCLSRC.INVDAY");

  private SampleSource() {}

  static void write(Database database, LocalDateTime time) throws SQLException {
    for (String file : FILES) {
      String[] name = file.split("[/.]");
      List<String> lines = Resources.text(SampleSource.class, file).lines().toList();
      database.load(
          "CREATE ALIAS LEGACY.MEMBER FOR LEGACY.%s (%s)".formatted(name[1], name[2]), time);
      database.load(
          IntStream.range(0, lines.size())
              .mapToObj(i -> "(%d, 231218, '%s')".formatted(i + 1, lines.get(i).replace("'", "''")))
              .collect(Collectors.joining(", ", "INSERT INTO LEGACY.MEMBER VALUES ", "")),
          time);
      database.load("DROP ALIAS LEGACY.MEMBER", time);
    }
  }
}
