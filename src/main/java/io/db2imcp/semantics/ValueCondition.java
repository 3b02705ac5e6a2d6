package io.db2imcp.semantics;

import io.db2imcp.business.Dimension;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.semantics.model.CodeList;
import io.db2imcp.semantics.model.CommonTables;
import io.db2imcp.semantics.model.Field;
import io.db2imcp.semantics.model.Labels;
import io.db2imcp.semantics.model.Literals;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.Probe;
import io.db2imcp.semantics.model.Refusals;
import io.db2imcp.semantics.model.RowSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A condition on a number, a text or a code. */
final class ValueCondition implements Condition {
  private static final int LABELS_FOR_A_HINT = 500;
  private static final int LONGEST_QUOTE = 200;

  private final Dimension dimension;
  private final Operator operator;
  private final List<String> values;
  private final Model model;

  /** A statement tests a condition in several places, and the code file is read for the first. */
  private final Map<Labels, Map<String, String>> lookedUp = new HashMap<>();

  private final Map<Field, Boolean> rightJustified = new HashMap<>();

  ValueCondition(Dimension dimension, Operator operator, List<String> values, Model model) {
    this.dimension = dimension;
    this.operator = operator;
    this.values = values;
    this.model = model;
  }

  @Override
  public Dimension dimension() {
    return dimension;
  }

  @Override
  public boolean fixesOneValue() {
    return operator == Operator.IN && values.stream().map(String::strip).distinct().count() == 1;
  }

  @Override
  public String sql(Field field, RowSource rows) {
    if (operator == Operator.CONTAINS) {
      String value = field.value(rows);
      return operator.sql(
          field.kind().equals("number") ? "VARCHAR(" + value + ")" : value,
          values.stream().map(part -> Literals.text(part, field.column())).toList());
    }
    String raw = field.raw(rows);
    Column column = field.column();
    if (!operator.isRange()) {
      return operator.sql(
          raw,
          values.stream().flatMap(value -> constants(value, field).stream()).distinct().toList());
    }
    if (field.labels().exist()) {
      throw Refusals.bad("%s holds codes, which have no order. Use in or not_in.", field.name());
    }
    String test =
        operator.sql(raw, values.stream().map(value -> constants(value, field).get(0)).toList());
    if (column.fixedWidth() <= 1) {
      return test;
    }
    // Right-justified text sorts below all other, so it is compared with right-justified bounds.
    String padded =
        operator.sql(
            raw,
            values.stream()
                .map(value -> Literals.text(Literals.rightJustified(value, column), column))
                .toList());
    // A value that fills its field has no blank at either end, and goes with the others of its
    // column.
    String atRight =
        fillsFromTheRight(field)
            ? "(%1$s LIKE ' %%' OR SUBSTR(%1$s, %2$s, 1) <> ' ')"
            : "(%1$s LIKE ' %%')";
    return "(NOT %1$s AND %2$s OR %1$s AND %3$s)"
        .formatted(atRight.formatted(raw, column.fixedWidth()), test, padded);
  }

  /**
   * Whether 1000 comes after a bound of 500, as in an account number, or before, as in a postcode.
   */
  private boolean fillsFromTheRight(Field field) {
    int width = field.column().fixedWidth();
    return values.stream().allMatch(value -> value.strip().matches("\\d+"))
        && values.stream().anyMatch(value -> value.strip().length() < width)
        && rightJustified.computeIfAbsent(
            field,
            first -> {
              RowSource rows = model.rows(field.table());
              String test =
                  "%1$s LIKE ' %%' AND SUBSTR(%1$s, %2$s, 1) <> ' '"
                      .formatted(field.rawInOwnTable(rows), width);
              CommonTables common = model.commonTables();
              return !model
                  .read(
                      SubmittedSql.byServer(
                          common.before("SELECT 1 " + rows.unfiltered(test, common))),
                      1)
                  .isEmpty();
            });
  }

  /**
   * Looks for a text that no row has. It would be left out of a list, or exclude nothing, and the
   * answer would still be plausible. A single wanted value gives an empty answer, which has its own
   * warning.
   *
   * @param fields the dimension, as each table of the question reaches it
   */
  Optional<Probe> misspelling(List<Field> fields) {
    boolean listed = operator == Operator.NOT_IN || (operator == Operator.IN && values.size() > 1);
    if (!listed
        || fields.stream()
            .anyMatch(
                field ->
                    Storage.of(field.column()) != Storage.TEXT
                        || field.labels().codeFile() != null)) {
      return Optional.empty();
    }
    List<String> unsure =
        values.stream()
            .filter(
                value ->
                    !value.isBlank()
                        && fields.stream()
                            .allMatch(
                                field -> codesCalled(value, field.labels().listed()).isEmpty()))
            .toList();
    if (unsure.isEmpty()) {
      return Optional.empty();
    }
    CommonTables common = model.commonTables();
    String query =
        fields.stream()
            .map(
                field -> {
                  RowSource rows = model.rows(field.table());
                  String raw = field.rawInOwnTable(rows);
                  List<String> forms =
                      unsure.stream()
                          .flatMap(value -> Literals.forms(value, field.column()).stream())
                          .toList();
                  return "SELECT DISTINCT TRIM(%s) %s"
                      .formatted(raw, rows.unfiltered(Operator.IN.sql(raw, forms), common));
                })
            .distinct()
            .collect(Collectors.joining("\nUNION\n"));
    return Optional.of(
        new Probe(
            "The values given for " + dimension.name(),
            common.before(query),
            unsure.size(),
            rows -> {
              // The job's sort sequence may ignore case.
              List<String> missing =
                  unsure.stream()
                      .filter(
                          value ->
                              rows.stream()
                                  .noneMatch(
                                      row ->
                                          value
                                              .strip()
                                              .equalsIgnoreCase(String.valueOf(row.get(0)))))
                      .toList();
              return missing.isEmpty()
                  ? Optional.empty()
                  : Optional.of(
                      "No row has %s as its %s, so that part of the condition has no effect. Text must match in full and in its case."
                          .formatted(
                              StringUtils.abbreviate(
                                  "\"" + String.join("\" or \"", missing) + "\"", LONGEST_QUOTE),
                              dimension.name()));
            }));
  }

  /** The stored forms of a value, or of the codes that it names. */
  private List<String> constants(String value, Field field) {
    Column column = field.column();
    if (field.labels().withheld()
        && column.fixedWidth() > 0
        && value.strip().length() > column.fixedWidth()) {
      throw Refusals.bad("You may not read the labels of %s, so give its codes.", field.name());
    }
    List<String> forms = Literals.forms(value, column);
    if (!field.labels().exist()) {
      if (forms.isEmpty()) {
        throw Refusals.bad("%s takes numbers of up to 31 digits, not \"%s\".", field.name(), value);
      }
      return forms;
    }
    Map<String, String> labels = labels(field);
    List<String> codes = codesCalled(value, labels);
    if (!codes.isEmpty()) {
      return Labels.byConstant(labels, column).entrySet().stream()
          .filter(stored -> codes.contains(stored.getValue()))
          .map(Map.Entry::getKey)
          .toList();
    }
    // Results show a code that has no label as it is stored. What is longer than any code is a
    // slip.
    boolean listed = field.labels().codeFile() == null;
    boolean fits =
        listed
            ? labels.keySet().stream()
                .anyMatch(code -> code.length() >= value.stripTrailing().length())
            : isStored(forms, field);
    if (forms.isEmpty() || !fits) {
      throw Refusals.unknown(
          field.name() + " label",
          value,
          listed ? labels.values() : new CodeList(model, field.labels()).first(LABELS_FOR_A_HINT));
    }
    return forms;
  }

  /** A code file may hold codes of any length, so only the data can tell a slip from a code. */
  private boolean isStored(List<String> forms, Field field) {
    if (forms.isEmpty()) {
      return false;
    }
    CommonTables common = model.commonTables();
    String rows =
        model
            .rows(field.table())
            .from(List.of(Operator.IN.sql(field.table().read(field.column()), forms)), common);
    return !model.read(SubmittedSql.byServer(common.before("SELECT 1 " + rows)), 1).isEmpty();
  }

  private Map<String, String> labels(Field field) {
    if (field.labels().codeFile() == null) {
      return field.labels().listed();
    }
    return lookedUp.computeIfAbsent(
        field.labels(),
        labels -> {
          Map<String, String> found = new CodeList(model, labels).matching(values);
          found.keySet().removeIf(code -> Literals.of(code, field.column()).isEmpty());
          return found;
        });
  }

  /** Several codes may share a label. A code itself is taken too. */
  private static List<String> codesCalled(String value, Map<String, String> labels) {
    String wanted = value.strip();
    List<Predicate<String>> ways =
        List.of(
            code -> wanted.equals(labels.get(code)),
            value.stripTrailing()::equals,
            code -> wanted.equals(code.strip()),
            code -> wanted.equalsIgnoreCase(labels.get(code)));
    return ways.stream()
        .map(way -> labels.keySet().stream().filter(way).toList())
        .filter(codes -> !codes.isEmpty())
        .findFirst()
        .orElse(List.of());
  }
}
