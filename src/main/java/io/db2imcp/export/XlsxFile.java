package io.db2imcp.export;

import io.db2imcp.config.Product;
import io.db2imcp.systems.value.ResultColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.output.StringBuilderWriter;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.streaming.SXSSFRow;
import org.apache.poi.xssf.streaming.SXSSFSheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.streaming.SheetDataWriter;
import org.jspecify.annotations.Nullable;

/**
 * A workbook of one sheet, from POI's streaming writer. Its rows go straight into the zip, not to
 * POI's temporary file: no second copy of the data is on the disk, and the size is always known.
 */
final class XlsxFile implements RowFile {
  static final int MAX_ROWS = 1_048_575;

  /**
   * Column widths come first in the file, so they are set from the first rows: fewer if those are
   * large.
   */
  private static final int ROWS_FOR_WIDTHS = 100;

  private static final int CHARACTERS_FOR_WIDTHS = 1 << 20;
  private static final int CHUNK = 1 << 14;

  private final StringBuilderWriter rowsXml = new StringBuilderWriter();
  private final SXSSFWorkbook workbook =
      new SXSSFWorkbook(1) {
        @Override
        protected SheetDataWriter createSheetDataWriter() throws IOException {
          return new SheetDataWriter(rowsXml);
        }
      };
  private final SXSSFSheet sheet;
  private final XlsxZip zip;
  private final List<XlsxColumn> columns;
  private int rowCount;
  private long characters;
  private boolean begun;

  XlsxFile(List<ResultColumn> described, OutputStream out, Consumer<String> warnings) {
    workbook.setEscapeLiteralUnicodeSequences(true);
    workbook.getXSSFWorkbook().getProperties().getCoreProperties().setCreator(Product.NAME);
    sheet = workbook.createSheet("Export");
    sheet.createFreezePane(0, 1);
    // The sheet's dimension would say A1, and readers that trust it would see one cell.
    workbook.getXSSFWorkbook().getSheetAt(0).getCTWorksheet().unsetDimension();
    zip = new XlsxZip(workbook.getXSSFWorkbook(), out);
    XlsxStyles styles = new XlsxStyles(workbook);
    columns = described.stream().map(column -> new XlsxColumn(column, styles, warnings)).toList();
    SXSSFRow header = sheet.createRow(0);
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).writeName(header.createCell(i));
    }
  }

  @Override
  public void add(List<@Nullable Object> values) throws IOException {
    SXSSFRow row = sheet.createRow(++rowCount);
    for (int i = 0; i < columns.size(); i++) {
      Object value = values.get(i);
      if (value != null) {
        columns.get(i).write(value, row.createCell(i));
        if (!begun) {
          int length = value.toString().length();
          columns.get(i).makeRoomFor(length);
          characters += length;
        }
      }
    }
    if (begun
        ? rowsXml.getBuilder().length() >= CHUNK
        : rowCount == ROWS_FOR_WIDTHS || characters >= CHARACTERS_FOR_WIDTHS) {
      drain();
    }
  }

  private void drain() throws IOException {
    if (!begun) {
      for (int i = 0; i < columns.size(); i++) {
        sheet.setColumnWidth(i, columns.get(i).width() * 256);
      }
      zip.begin();
      begun = true;
    }
    zip.write(rowsXml.toString());
    rowsXml.getBuilder().setLength(0);
  }

  @Override
  public void finish() throws IOException {
    sheet.flushRows();
    drain();
    sheet.setAutoFilter(new CellRangeAddress(0, rowCount, 0, columns.size() - 1));
    zip.finish();
  }
}
