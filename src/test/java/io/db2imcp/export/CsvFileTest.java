package io.db2imcp.export;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.systems.value.ValueKind;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {
  private static String csv(OneColumn result) throws Exception {
    return new String(result.as(Format.CSV), StandardCharsets.UTF_8);
  }

  @Test
  void itHasAByteOrderMarkAHeaderAndQuotes() throws Exception {
    assertThat(csv(OneColumn.of(ValueKind.STRING, "Zoë", "a,b", "say \"hi\"", "two\nlines", null)))
        .isEqualTo("\uFEFFC\r\nZoë\r\n\"a,b\"\r\n\"say \"\"hi\"\"\"\r\n\"two\nlines\"\r\n\"\"\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@A1", "\tx", "\rx", "\nx", "\uFF1D1"})
  void textAndHeadersThatLookLikeFormulasAreDefused(String text) throws Exception {
    String file = csv(new OneColumn(text, ValueKind.STRING, 0, text)).substring(1);

    assertThat(CSVParser.parse(file, CSVFormat.RFC4180).stream().map(line -> line.get(0)))
        .containsExactly("'" + text, "'" + text);
  }

  @Test
  void numbersAreNeverAltered() throws Exception {
    OneColumn result =
        OneColumn.of(
            ValueKind.DECIMAL,
            new BigDecimal("-72.50"),
            new BigDecimal("1E-8"),
            new BigDecimal("12345678901234567890123456.78901"),
            -5L,
            "-Infinity");

    assertThat(csv(result).lines().skip(1))
        .containsExactly(
            "-72.50", "0.00000001", "12345678901234567890123456.78901", "-5", "-Infinity");
  }

  @ParameterizedTest
  @CsvSource({
    "open orders (DE), open_orders_DE_.csv",
    "../../etc/passwd, etc_passwd.csv",
    "Orders.CSV, Orders.csv",
    "'a\"; b', a_b.csv",
    "._-, export-20250102-030405.csv",
    ", export-20250102-030405.csv"
  })
  void aFileNameIsMadeSafe(String wanted, String name) {
    assertThat(Format.CSV.fileName(wanted, Instant.parse("2025-01-02T03:04:05Z"))).isEqualTo(name);
  }

  @Test
  void aLongFileNameIsCut() {
    assertThat(Format.XLSX.fileName("a".repeat(120), Instant.EPOCH))
        .isEqualTo("a".repeat(80) + ".xlsx");
  }
}
