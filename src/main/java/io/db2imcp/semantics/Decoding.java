package io.db2imcp.semantics;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import io.db2imcp.catalog.Storage;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.resolve.Lineage;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.RowSink;
import io.db2imcp.query.annotation.TableAnnotations;
import io.db2imcp.semantics.model.CodeList;
import io.db2imcp.semantics.model.Labels;
import io.db2imcp.semantics.model.Model;
import io.db2imcp.semantics.model.Refusals;
import io.db2imcp.session.Session;
import io.db2imcp.systems.value.ResultColumn;
import io.db2imcp.systems.value.ValueKind;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns a result's stored dates, implied decimals and codes into what they mean, for the columns
 * that a statement selects as they are. It sees the rows after the masks, and for one statement.
 */
public final class Decoding {
  private static final int MAX_CODES = 100_000;

  /** What one column becomes. */
  private record Decoder(
      UnaryOperator<ResultColumn> column, Function<Object, @Nullable Object> value) {}

  private final Model model;
  private final Map<Integer, Decoder> decoders = new HashMap<>();
  private final Map<String, String> warnings = Collections.synchronizedMap(new LinkedHashMap<>());
  private final int width;

  /** Reads the code files with the caller's rights. */
  public Decoding(Session session, Queries queries, SubmittedSql sql) {
    model = new Model(session, queries);
    Lineage lineage = queries.prepare(session, sql).lineage();
    TableAnnotations annotations = new TableAnnotations(session);
    width = lineage.outputs().size();
    for (int i = 0; i < width; i++) {
      int position = i;
      if (lineage.outputs().get(i) instanceof Lineage.OutputColumn output) {
        Optional.ofNullable(output.source())
            .flatMap(source -> asNamed(source, lineage, annotations))
            .flatMap(this::decoder)
            .ifPresent(decoder -> decoders.put(position, decoder));
      } else {
        throw Refusals.bad(
            "decode needs to know every column. List them, in place of the * of a table function.");
      }
    }
    lineage
        .columns()
        .forEach(
            (source, uses) -> {
              boolean stored =
                  readers(source, lineage)
                      .flatMap(reference -> annotations.of(reference).stream())
                      .anyMatch(
                          about ->
                              about.format(source.column()) != null
                                  || about.lookup(source.column()) != null
                                  || !about.labels(source.column()).isEmpty());
              if (stored
                  && (uses.contains(Lineage.Use.EXPRESSION)
                      || uses.contains(Lineage.Use.SET_OPERATION))) {
                warn(
                    source,
                    "is not decoded where the statement computes with it or puts it in a UNION.");
              }
            });
    if (decoders.isEmpty()) {
      warnings.put(
          "",
          "Nothing was decoded: no column that is selected as it is has a format, decimals, codes or a lookup in the business YAML.");
    }
  }

  private static Stream<Lineage.TableReference> readers(
      Lineage.TableColumn source, Lineage lineage) {
    return lineage.references().stream()
        .filter(reference -> reference.table().equals(source.table()))
        .filter(reference -> reference.columns().containsKey(source.column()));
  }

  /** The column under the alias that it is read through, which may have its own annotation. */
  private Optional<Lineage.TableColumn> asNamed(
      Lineage.TableColumn source, Lineage lineage, TableAnnotations annotations) {
    List<Table> named = readers(source, lineage).map(annotations::named).toList();
    if (named.stream().map(annotations::of).distinct().count() > 1) {
      warn(source, "is not decoded, because it is read under names whose annotations differ.");
      return Optional.empty();
    }
    return Optional.of(
        named.isEmpty() ? source : new Lineage.TableColumn(named.get(0), source.column()));
  }

  private Optional<Decoder> decoder(Lineage.TableColumn source) {
    Column column = source.column();
    Annotation about = model.annotation(source.table()).orElse(null);
    if (about == null) {
      return Optional.empty();
    }
    DateFormat format = about.format(column);
    int decimals = about.decimals(column);
    if (format != null) {
      return Optional.of(
          new Decoder(
              stored -> new ResultColumn(stored.name(), ValueKind.DATE, Types.DATE, "DATE", 0),
              stored -> date(stored, format, source)));
    }
    if (decimals > 0 && Storage.of(column) == Storage.NUMBER) {
      return Optional.of(
          new Decoder(
              stored ->
                  new ResultColumn(
                      stored.name(),
                      ValueKind.DECIMAL,
                      Types.DECIMAL,
                      "DECIMAL",
                      stored.scale() + decimals),
              stored ->
                  stored instanceof Number
                      ? new BigDecimal(stored.toString()).movePointLeft(decimals)
                      : stored));
    }
    Map<String, String> labels = labels(source);
    boolean numbers = Storage.of(column) == Storage.NUMBER;
    Map<String, String> byValue = new HashMap<>();
    labels.forEach(
        (code, label) ->
            byValue.merge(
                comparable(code, numbers),
                label,
                (one, other) -> one.equals(other) ? one : code.strip()));
    return labels.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Decoder(
                stored ->
                    new ResultColumn(stored.name(), ValueKind.STRING, Types.VARCHAR, "VARCHAR", 0),
                stored -> {
                  String code = stored.toString();
                  String label = labels.getOrDefault(code, byValue.get(comparable(code, numbers)));
                  if (label == null && !code.strip().matches("0*")) {
                    warn(
                        source,
                        "has codes without a label, such as %s. They are written as they are stored."
                            .formatted(code.strip()));
                  }
                  return label == null ? code.strip() : label;
                }));
  }

  private @Nullable String date(Object stored, DateFormat format, Lineage.TableColumn source) {
    String digits = stored.toString();
    Optional<LocalDate> date = format.decode(digits, stored instanceof String);
    if (date.isEmpty() && !DateFormat.meansNoDate(digits)) {
      warn(
          source,
          "has values that are no dates in the format %s, such as %s. Their cells are empty."
              .formatted(format.word(), digits));
    }
    return date.map(LocalDate::toString).orElse(null);
  }

  private Map<String, String> labels(Lineage.TableColumn source) {
    Labels labels = model.labels(source.table(), source.column());
    if (labels.withheld()) {
      warn(source, "keeps its codes, because you may not read their labels.");
    }
    return labels.codeFile() == null ? labels.listed() : new CodeList(model, labels).all(MAX_CODES);
  }

  /** A code file may keep a code right-justified, or a number with leading zeros. */
  private static String comparable(String code, boolean number) {
    return number ? code.strip().replaceFirst("^0+(?=\\d)", "") : code.strip();
  }

  /** Only the first example of each kind is kept. */
  private void warn(Lineage.TableColumn source, String rest) {
    warnings.putIfAbsent(source + StringUtils.substringBefore(rest, ","), source + " " + rest);
  }

  /** Complete once the rows have passed. */
  public List<String> warnings() {
    return List.copyOf(warnings.values());
  }

  public RowSink before(RowSink next) {
    return new RowSink() {
      @Override
      public void columns(List<ResultColumn> columns) {
        if (columns.size() != width) {
          throw new Failure(
              Failure.Kind.OTHER,
              "A table's columns have just changed, so nothing was decoded. Try again.");
        }
        decoders.keySet().removeIf(position -> columns.get(position).masked());
        List<ResultColumn> decoded = new ArrayList<>(columns);
        decoders.forEach(
            (position, decoder) ->
                decoded.set(position, decoder.column().apply(columns.get(position))));
        next.columns(List.copyOf(decoded));
      }

      @Override
      public boolean row(List<@Nullable Object> values) {
        List<@Nullable Object> decoded = new ArrayList<>(values);
        decoders.forEach(
            (position, decoder) -> {
              Object stored = values.get(position);
              decoded.set(position, stored == null ? null : decoder.value().apply(stored));
            });
        return next.row(decoded);
      }

      @Override
      public boolean decodes() {
        return true;
      }
    };
  }
}
