package io.db2imcp.export;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.db2imcp.systems.value.ResultColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The kinds of file that an export can be. */
public enum Format {
  @JsonProperty("xlsx")
  XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", XlsxFile.MAX_ROWS),
  @JsonProperty("csv")
  CSV("text/csv", Integer.MAX_VALUE);

  private static final int MAX_STEM = 80;
  private static final DateTimeFormatter DEFAULT_STEM =
      DateTimeFormatter.ofPattern("'export-'yyyyMMdd-HHmmss").withZone(ZoneOffset.UTC);

  private final String mediaType;
  private final int maxRows;

  Format(String mediaType, int maxRows) {
    this.mediaType = mediaType;
    this.maxRows = maxRows;
  }

  public String mediaType() {
    return mediaType;
  }

  int maxRows() {
    return maxRows;
  }

  /** A name that is safe in a path and in a header, whatever was asked for. */
  String fileName(@Nullable String wanted, Instant now) {
    String stem =
        Objects.requireNonNullElse(wanted, "")
            .strip()
            .replaceFirst("(?i)\\.(xlsx|csv)$", "")
            .replaceAll("[^A-Za-z0-9._-]+", "_")
            .replaceFirst("^[._-]+", "");
    String extension = "." + name().toLowerCase(Locale.ROOT);
    return (stem.isEmpty() ? DEFAULT_STEM.format(now) : StringUtils.left(stem, MAX_STEM))
        + extension;
  }

  /**
   * @param warnings told once of each way in which the file does not show a column as Db2 gave it
   */
  public RowFile open(List<ResultColumn> columns, OutputStream out, Consumer<String> warnings)
      throws IOException {
    return this == XLSX ? new XlsxFile(columns, out, warnings) : new CsvFile(columns, out);
  }
}
