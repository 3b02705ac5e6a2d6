package io.db2imcp.semantics.draft;

import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import io.db2imcp.semantics.model.Literals;
import io.db2imcp.sql.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A file that keeps many lists of codes. Its key has one column for the code, and others that say
 * which list the code is in.
 *
 * @param lists by the values of those other columns
 */
record CodeFile(
    Table table,
    List<Column> listColumns,
    Column key,
    Column label,
    Map<List<String>, Map<String, String>> lists) {
  private static final int MAX_ROWS = 100_000;
  private static final int MOST_CODES = 200;
  private static final int FEWEST_TELLING_CODES = 3;
  private static final int LISTS_SHOWN = 4;
  private static final Pattern SAYS_CODES = Words.anyOf("\\w*CODES?|\\w*UDC\\w*|TABLES|LOOKUPS?");

  /**
   * One list of a code file.
   *
   * @param labels by code
   */
  record CodeList(CodeFile file, List<String> id, Map<String, String> labels) {
    String where() {
      return IntStream.range(0, id.size())
          .mapToObj(
              i -> {
                Column column = file.listColumns().get(i);
                return Spelling.inSql(column.name())
                    + " = "
                    + Literals.of(id.get(i), column).orElseThrow();
              })
          .collect(Collectors.joining(" AND "));
    }

    /** A list is often named by letters of its column, as RG is for CMREG or "Region". */
    private boolean isNamedFor(Column column) {
      return id.stream()
          .map(String::strip)
          .filter(part -> part.matches("\\p{L}{2,}"))
          .map(part -> Pattern.compile(String.join("\\w?", Names.fold(part).split(""))))
          .anyMatch(
              letters ->
                  letters.matcher(column.name()).find()
                      || Words.split(Words.of(column).text()).stream()
                          .anyMatch(word -> letters.matcher(word).lookingAt()));
    }
  }

  /** Empty unless the table is called a code file and has the key and label of one. */
  static Optional<CodeFile> read(Table table, List<Column> keyColumns, RowReader reader) {
    Optional<Column> label =
        reader.readable(table).stream()
            .filter(column -> !keyColumns.contains(column) && ColumnRoles.isLabel(column))
            .findFirst();
    if (keyColumns.size() < 2 || label.isEmpty() || !Words.of(table).say(SAYS_CODES)) {
      return Optional.empty();
    }
    List<List<String>> rows =
        reader
            .texts(table, Stream.concat(keyColumns.stream(), label.stream()).toList(), MAX_ROWS)
            .stream()
            .map(row -> row.stream().map(value -> Objects.toString(value, "")).toList())
            .toList();
    int code = 0;
    for (int i = 1; i < keyColumns.size(); i++) {
      code = variety(rows, i) >= variety(rows, code) ? i : code;
    }
    Map<List<String>, Map<String, String>> lists = new LinkedHashMap<>();
    for (List<String> row : rows) {
      List<String> id = new ArrayList<>(row.subList(0, keyColumns.size()));
      String value = id.remove(code).strip();
      lists
          .computeIfAbsent(id, first -> new HashMap<>())
          .put(value, row.get(keyColumns.size()).strip());
    }
    List<Column> listColumns = new ArrayList<>(keyColumns);
    Column key = listColumns.remove(code);
    return Optional.of(new CodeFile(table, listColumns, key, label.get(), lists));
  }

  private static long variety(List<List<String>> rows, int column) {
    return rows.stream().map(row -> row.get(column)).distinct().count();
  }

  /**
   * The list that labels a column. Codes such as 1, 2 and 3 are in many lists by chance, so those
   * need a list that is named for the column.
   *
   * @param notes takes the lists that fit, when none stands out
   */
  static Optional<Guess<CodeList>> lookup(
      List<CodeFile> files, Column column, Sample sample, Consumer<String> notes) {
    Set<String> codes = sample.filled(column);
    if (codes.isEmpty() || codes.size() > MOST_CODES) {
      return Optional.empty();
    }
    List<CodeList> fitting = new ArrayList<>();
    for (CodeFile file : files) {
      file.lists()
          .forEach(
              (id, labels) -> {
                if (!file.table().equals(sample.table()) && labels.keySet().containsAll(codes)) {
                  fitting.add(new CodeList(file, id, labels));
                }
              });
    }
    List<CodeList> named = fitting.stream().filter(list -> list.isNamedFor(column)).toList();
    boolean telling =
        codes.stream().filter(code -> code.length() > 1 && !code.matches("\\d\\d?")).count()
            >= FEWEST_TELLING_CODES;
    List<CodeList> best = named.isEmpty() && telling ? fitting : named;
    if (best.size() == 1) {
      return Optional.of(
          new Guess<>(
              best.get(0),
              "All %d sampled codes are in this list of %d%s."
                  .formatted(
                      codes.size(),
                      best.get(0).labels().size(),
                      named.isEmpty() ? ", and in no other" : ", which is named alike")));
    }
    if (!fitting.isEmpty() && codes.size() > 1 && Storage.of(column) == Storage.TEXT) {
      notes.accept(
          "%s has no lookup, since its codes may be in a list by chance. Lists that have them: %s."
              .formatted(
                  column.name(),
                  fitting.stream()
                      .limit(LISTS_SHOWN)
                      .map(list -> list.file().table().qualifiedName() + " where " + list.where())
                      .collect(Collectors.joining("; "))));
    }
    return Optional.empty();
  }
}
