package io.db2imcp.session;

import io.db2imcp.audit.ColumnRead;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.operations.PackStatement;
import io.db2imcp.catalog.operations.PackStatement.ServiceColumn;
import io.db2imcp.catalog.operations.PackTool;
import io.db2imcp.failure.Failure;
import io.db2imcp.systems.value.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a tool of the operations pack shows one caller. It serves one call. */
public final class OperationsReport {
  private static final String WARNING = "WARNING";

  private final Session session;
  private final List<String> listed;
  private final int limit;
  private final List<Map<String, Object>> rows = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private boolean truncated;

  /**
   * @param allowedFunctions those of QUERY_ALLOWED_FUNCTIONS
   * @param limit the most rows of each statement
   */
  public OperationsReport(Session session, List<String> allowedFunctions, int limit) {
    this.session = session;
    this.limit = limit;
    listed =
        Stream.concat(
                allowedFunctions.stream(),
                session.rights().grant().roles().stream()
                    .flatMap(role -> role.functions().stream()))
            .toList();
  }

  /**
   * A statement that the host refuses becomes a warning, as long as another one has an answer.
   *
   * @param table null unless the tool is about one
   */
  public void run(PackTool tool, Map<String, Object> arguments, @Nullable Table table) {
    Map<String, Object> values =
        tool.values(arguments, table == null ? null : session.catalog().required(table));
    int failed = 0;
    for (PackStatement statement : tool.statements()) {
      try {
        run(statement, values);
      } catch (Failure failure) {
        if (++failed == tool.statements().size()
            || failure.diagnosis() == null
            || session.cancellation().isCancelled()) {
          throw statement.needs().isEmpty() ? failure : failure.withAdvice(statement.needs());
        }
        warnings.add(
            "%s could not be read. %s %s"
                .formatted(statement.subject(), failure.getMessage(), statement.needs())
                .strip());
      }
    }
    notes.addAll(tool.notes());
    session.facts().rows(rows.size(), truncated);
  }

  private void run(PackStatement statement, Map<String, Object> values) {
    List<ServiceColumn> withheld = statement.withheld(this::opens);
    List<Row> found = statement.read(session.unfilteredCatalog(), values, withheld, limit + 1);
    statement.columns().stream()
        .filter(column -> !withheld.contains(column))
        .forEach(
            column ->
                session
                    .facts()
                    .read(new ColumnRead(column.service() + "." + column.name(), false)));
    if (found.isEmpty()) {
      if (!statement.whenEmpty().isEmpty()) {
        notes.add(statement.whenEmpty());
      }
    } else if (found.get(0).columns().contains(WARNING)) {
      found.forEach(row -> warnings.add(row.text(WARNING)));
    } else {
      found.stream().limit(limit).forEach(row -> rows.add(shown(row, statement)));
      if (found.size() > limit) {
        truncated = true;
        warnings.add(
            "%s: only the first %d rows are shown, and more exist."
                .formatted(statement.subject(), limit));
      }
      if (!withheld.isEmpty()) {
        notes.add(
            "Left out, since it could tell of data that is hidden from you: %s."
                .formatted(
                    withheld.stream().map(ServiceColumn::name).collect(Collectors.joining(", "))));
      }
    }
  }

  /**
   * An operator who lists a service has already opened all its columns to {@code execute_query}.
   */
  private boolean opens(String service) {
    return !session.rights().mayHideAnything()
        || listed.contains(service)
        || listed.contains(service.substring(service.indexOf('.') + 1));
  }

  /** Without its empty values, and without the programs of hidden libraries. */
  private Map<String, Object> shown(Row row, PackStatement statement) {
    Map<String, Object> shown = new LinkedHashMap<>();
    for (String column : row.columns()) {
      Object value =
          row.value(column) instanceof String ? row.optionalText(column) : row.value(column);
      if (value != null && (!statement.programs().contains(column) || sees(value.toString()))) {
        shown.put(column.toLowerCase(Locale.ROOT), value);
      }
    }
    return shown;
  }

  private boolean sees(String program) {
    return Library.isIbms(program.split("/", 2)[0]) || session.catalog().seesProgram(program);
  }

  public List<Map<String, Object>> rows() {
    return List.copyOf(rows);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  public boolean isTruncated() {
    return truncated;
  }
}
