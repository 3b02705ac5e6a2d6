package io.db2imcp.semantics.model;

import io.db2imcp.catalog.Column;
import io.db2imcp.guard.statement.SubmittedSql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the list of a code file, with the caller's rights. */
public record CodeList(Model model, Labels labels) {
  private static final int MAX_MATCHES = 1000;

  /** The first labels of the list, in order. */
  public List<String> first(int count) {
    return read(List.of(), count).values().stream().distinct().toList();
  }

  /** Every label, by code. */
  public Map<String, String> all(int most) {
    Map<String, String> found = read(List.of(), most + 1);
    if (found.size() > most) {
      throw Refusals.bad(
          "%s has more than %d codes. Join the code file in the statement instead.",
          Objects.requireNonNull(labels.codeFile()).subject(), most);
    }
    return found;
  }

  /** The labels, by code, of the entries that have one of these values as their label or code. */
  public Map<String, String> matching(List<String> values) {
    Join join = Objects.requireNonNull(labels.codeFile());
    String test =
        "(UPPER(\"label\") IN (%s) OR UPPER(\"code\") IN (%s))"
            .formatted(
                inUpperCase(
                    values,
                    join.to()
                        .column(Objects.requireNonNull(join.lookup()).label(), join.subject())),
                inUpperCase(values, keyOf(join)));
    Map<String, String> found = read(List.of(test), MAX_MATCHES + 1);
    if (found.size() > MAX_MATCHES) {
      throw Refusals.bad("More than %d codes have these labels. Use the op contains.", MAX_MATCHES);
    }
    return found;
  }

  private static String inUpperCase(List<String> values, Column column) {
    return values.stream()
        .map(value -> "UPPER(" + Literals.text(value.strip(), column) + ")")
        .collect(Collectors.joining(", "));
  }

  private static Column keyOf(Join codeFile) {
    return codeFile.to().column(codeFile.columns().values().iterator().next(), codeFile.subject());
  }

  /** A code whose rows disagree has no label, as in a result. */
  private Map<String, String> read(List<String> tests, int maxRows) {
    Join join = Objects.requireNonNull(labels.codeFile());
    Column key = keyOf(join);
    RowSource rows = model.rows(join.to());
    CommonTables common = model.commonTables();
    String code = Labels.asText(Literals.name(key), key);
    String list =
        common.add(
            "codes",
            "SELECT %1$s AS \"code\", MIN(%2$s) AS \"label\"\n%3$s\nGROUP BY %1$s HAVING MIN(%2$s) = MAX(%2$s)"
                .formatted(
                    code,
                    labels.labelIn(rows),
                    rows.from(JoinedTable.conditions(join), join.to().correlation(), common)));
    String query =
        "SELECT \"code\", \"label\" FROM %s WHERE %s ORDER BY \"label\", \"code\""
            .formatted(
                list,
                Stream.concat(Stream.of("\"label\" <> ''"), tests.stream())
                    .collect(Collectors.joining(" AND ")));
    Map<String, String> found = new LinkedHashMap<>();
    model.read(SubmittedSql.byServer(common.before(query)), maxRows).stream()
        .filter(row -> row.get(0) != null)
        .forEach(row -> found.put(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
    return found;
  }
}
