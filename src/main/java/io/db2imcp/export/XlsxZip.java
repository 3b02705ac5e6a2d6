package io.db2imcp.export;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Zips a workbook whose one sheet has no rows, with the rows' XML streamed into their place. */
final class XlsxZip {
  private static final String SHEET = "xl/worksheets/sheet1.xml";
  private static final String NO_ROWS = "<sheetData/>";

  /** Programs that guess a file's type expect these first. */
  private static final List<String> FIRST = List.of("[Content_Types].xml", "_rels/.rels");

  private final XSSFWorkbook workbook;
  private final ZipOutputStream zip;

  XlsxZip(XSSFWorkbook workbook, OutputStream out) {
    this.workbook = workbook;
    zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out));
    zip.setLevel(Deflater.BEST_SPEED);
  }

  /** Writes all that comes before the first row. Panes and widths are final from here on. */
  void begin() throws IOException {
    Map<String, String> parts = parts();
    for (String name : FIRST) {
      add(name, Objects.requireNonNull(parts.get(name)));
    }
    String sheet = Objects.requireNonNull(parts.get(SHEET));
    add(SHEET, sheet.substring(0, sheet.indexOf(NO_ROWS)) + "<sheetData>");
  }

  void write(String xml) throws IOException {
    zip.write(xml.getBytes(StandardCharsets.UTF_8));
  }

  /** Writes all that comes after the last row, with the filter and the styles as they are now. */
  void finish() throws IOException {
    try (workbook;
        zip) {
      Map<String, String> parts = parts();
      String sheet = Objects.requireNonNull(parts.remove(SHEET));
      write("</sheetData>" + sheet.substring(sheet.indexOf(NO_ROWS) + NO_ROWS.length()));
      FIRST.forEach(parts::remove);
      for (Map.Entry<String, String> part : parts.entrySet()) {
        add(part.getKey(), part.getValue());
      }
    }
  }

  private void add(String name, String xml) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    write(xml);
  }

  private Map<String, String> parts() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    workbook.write(bytes);
    Map<String, String> parts = new LinkedHashMap<>();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        parts.put(entry.getName(), new String(in.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    return parts;
  }
}
