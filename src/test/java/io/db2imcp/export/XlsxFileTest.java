package io.db2imcp.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.systems.value.ValueKind;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

class XlsxFileTest {
  private static XSSFSheet sheet(OneColumn result) throws Exception {
    return new XSSFWorkbook(new ByteArrayInputStream(result.as(Format.XLSX))).getSheetAt(0);
  }

  /** Each cell below the header, as its type and what a spreadsheet shows. */
  private static List<String> cells(OneColumn result) throws Exception {
    XSSFSheet sheet = sheet(result);
    DataFormatter shown = new DataFormatter(Locale.ROOT);
    return IntStream.rangeClosed(1, sheet.getLastRowNum())
        .mapToObj(row -> sheet.getRow(row).getCell(0))
        .map(cell -> cell == null ? "none" : cell.getCellType() + " " + shown.formatCellValue(cell))
        .toList();
  }

  @Test
  void theHeaderIsBoldFrozenAndFiltered() throws Exception {
    XSSFSheet sheet = sheet(new OneColumn("=NAME", ValueKind.STRING, 0, "a".repeat(30)));

    assertThat(sheet.getWorkbook().getNumberOfSheets()).isEqualTo(1);
    assertThat(sheet.getSheetName()).isEqualTo("Export");
    assertThat(sheet.getRow(0).getCell(0).getStringCellValue()).isEqualTo("=NAME");
    assertThat(sheet.getRow(0).getCell(0).getCellStyle().getFont().getBold()).isTrue();
    assertThat(sheet.getPaneInformation().isFreezePane()).isTrue();
    assertThat(sheet.getPaneInformation().getHorizontalSplitPosition()).isEqualTo((short) 1);
    assertThat(sheet.getCTWorksheet().getAutoFilter().getRef()).isEqualTo("A1:A2");
    assertThat(sheet.getCTWorksheet().isSetDimension()).isFalse();
    assertThat(sheet.getColumnWidth(0)).isGreaterThan(30 * 256);
  }

  @Test
  void aDecimalShowsItsScaleAndIsTextOnlyWhereDigitsWouldBeLost() throws Exception {
    OneColumn result =
        new OneColumn(
            "C",
            ValueKind.DECIMAL,
            2,
            new BigDecimal("72.50"),
            null,
            new BigDecimal("-9999999999999.99"),
            new BigDecimal("123456789012345.00"),
            new BigDecimal("12345678901234.56"),
            new BigDecimal("1E+15"));

    assertThat(cells(result))
        .containsExactly(
            "NUMERIC 72.50",
            "none",
            "NUMERIC -9999999999999.99",
            "NUMERIC 123456789012345.00",
            "STRING 12345678901234.56",
            "STRING 1000000000000000");
    assertThat(result.warnings).singleElement().asString().contains("Column C", "SUM");
  }

  @Test
  void aWholeNumberOfSixteenDigitsIsText() throws Exception {
    assertThat(
            cells(
                OneColumn.of(
                    ValueKind.BIGINT,
                    999_999_999_999_999L,
                    1_000_000_000_000_000L,
                    Long.MIN_VALUE)))
        .containsExactly(
            "NUMERIC 999999999999999", "STRING 1000000000000000", "STRING -9223372036854775808");
  }

  @Test
  void floatsAndBooleansAreTyped() throws Exception {
    assertThat(cells(OneColumn.of(ValueKind.FLOAT, 1.5, "NaN")))
        .containsExactly("NUMERIC 1.5", "STRING NaN");
    assertThat(cells(OneColumn.of(ValueKind.OTHER, true))).containsExactly("BOOLEAN TRUE");
  }

  @Test
  void datesAndTimesAreTypedWhereASpreadsheetShowsThemRight() throws Exception {
    assertThat(
            cells(
                OneColumn.of(
                    ValueKind.DATE,
                    "2024-02-29",
                    "1900-03-01",
                    "1900-02-28",
                    "0001-01-01",
                    "9999-12-31")))
        .containsExactly(
            "NUMERIC 2024-02-29",
            "NUMERIC 1900-03-01",
            "STRING 1900-02-28",
            "STRING 0001-01-01",
            "NUMERIC 9999-12-31");
    assertThat(cells(OneColumn.of(ValueKind.TIME, "00:00:00", "23:59:59", "24:00:00")))
        .containsExactly("NUMERIC 00:00:00", "NUMERIC 23:59:59", "STRING 24:00:00");
  }

  @Test
  void aTimestampKeepsItsMillisecondsAndSaysWhenItHadMore() throws Exception {
    OneColumn result =
        OneColumn.of(
            ValueKind.TIMESTAMP,
            "2025-03-30 02:30:00.000000",
            "2025-03-30 02:30:00",
            "2025-01-02 03:04:05.5",
            "2025-12-31 23:59:59.999999",
            "0001-01-01 00:00:00.000000",
            "2025-01-01 24:00:00.000000");

    assertThat(cells(result))
        .containsExactly(
            "NUMERIC 2025-03-30 02:30:00",
            "NUMERIC 2025-03-30 02:30:00",
            "NUMERIC 2025-01-02 03:04:05.500",
            "NUMERIC 2025-12-31 23:59:59.999",
            "STRING 0001-01-01 00:00:00.000000",
            "STRING 2025-01-01 24:00:00.000000");
    assertThat(result.warnings).singleElement().asString().contains("milliseconds");
  }

  @Test
  void textStaysTheSameText() throws Exception {
    Object[] texts = {"=1+1", "+49 30", "007", " a\tb\r\nc ", "<&\">", "_x000D_", "Zoë 東京 😀", ""};
    OneColumn result = OneColumn.of(ValueKind.STRING, texts);

    assertThat(cells(result)).isEqualTo(Stream.of(texts).map(text -> "STRING " + text).toList());
    assertThat(result.warnings).isEmpty();
    assertThat(
            sheet(OneColumn.of(ValueKind.STRING, "=1+1"))
                .getRow(1)
                .getCell(0)
                .getCellStyle()
                .getQuotePrefixed())
        .isTrue();
  }

  @Test
  void whatACellCannotHoldIsDroppedWithAWarning() throws Exception {
    OneColumn result =
        OneColumn.of(ValueKind.STRING, "a\0b\u001Ac\uFFFFd\uD800", "x".repeat(32_766) + "😀");

    assertThat(cells(result)).containsExactly("STRING abcd", "STRING " + "x".repeat(32_766));
    assertThat(result.warnings).hasSize(2);
  }

  @Test
  void noRowsLeaveTheHeader() throws Exception {
    assertThat(sheet(OneColumn.of(ValueKind.INT)).getPhysicalNumberOfRows()).isEqualTo(1);
  }
}
