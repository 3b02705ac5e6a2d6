package io.db2imcp.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.history.ColumnDetails;
import io.db2imcp.catalog.history.JournalEntry;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes that old files hold and that the demo never writes. */
class FieldTest {
  private static final int GERMAN = 273;

  static Column column(String type, int length, int scale, Integer ccsid) {
    return new Column(
        "F", "F", 1, type, length, scale, length, false, "N", null, null, null, ccsid, false,
        false);
  }

  private static Optional<Field> field(Column column) {
    return Field.of(column, new ColumnDetails(0, false, ""), 0, () -> GERMAN);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          DECIMAL,  3, 1,      , 123C,                 12.3
          DECIMAL,  3, 1,      , 123B,                 -12.3
          DECIMAL,  3, 1,      , 4040,                 Invalid[hex=4040]
          NUMERIC,  2, 0,      , F1C2,                 12
          NUMERIC,  2, 0,      , 40F1,                 Invalid[hex=40F1]
          SMALLINT, 2, 2,      , FF9C,                 -1.00
          VARCHAR,  1, 0,    37, 0002C1,               Invalid[hex=0002C1]
          CHAR,     2, 0, 65535, 4A40,                 Ä
          CHAR,     4, 0,  5035, 0E455B0F,             大
          DATE,     4, 0,      , F1F261F3F161F2F0F2F5, 2025-12-31
          DATE,     4, 0,      , F3F14BF1F24BF2F0F2F5, 2025-12-31
          TIME,     3, 0,      , F2F44BF0F04BF0F0,     24:00:00
          TIME,     3, 0,      , F0F17AF3F040D7D4,     13:30:00
          TIME,     3, 0,      , F1F27AF3F040C1D4,     00:30:00
          TIME,     3, 0,      , 4040404040404040,     Invalid[hex=4040404040404040]
          DECFLOAT, 8, 0,      , 7C00000000000000,     NaN
          """)
  void storedBytesGiveTheirValue(
      String type, int length, int scale, Integer ccsid, String hex, String value) {
    assertThat(
            field(column(type, length, scale, ccsid))
                .orElseThrow()
                .read(HexFormat.of().parseHex(hex)))
        .hasToString(value);
  }

  @Test
  void anUnknownCcsidIsNotGuessed() {
    assertThat(field(column("CHAR", 1, 0, 4711))).isEmpty();
  }

  @Test
  void anInvalidValueIsNamedAndNotShown() {
    Column column = column("DECIMAL", 3, 0, null);
    Change repair =
        new Change(
            "",
            Change.Action.UPDATE,
            new JournalEntry.Author(null, null, null, null),
            Map.of(column, new Change.Invalid("4040")),
            Map.of(column, 0L),
            false,
            null);

    Change shown = repair.showing(List.of(column), false).orElseThrow();

    assertThat(shown.before()).isEmpty();
    assertThat(shown.after()).containsEntry(column, 0L);
    assertThat(shown.note()).endsWith("are left out: F.");
    assertThat(repair.showing(List.of(), true)).as("if it is masked").isEmpty();
  }
}
