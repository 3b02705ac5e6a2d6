package io.db2imcp.semantics.model;

import io.db2imcp.business.DateFormat;
import io.db2imcp.catalog.Column;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stored dates and the joins that a statement relies on, collected as it is written. */
public final class Uses {
  /**
   * A value that is read as a date.
   *
   * @param format null for a real DATE or TIMESTAMP
   */
  public record Date(
      ModelTable table,
      String subject,
      @Nullable DateFormat format,
      Column column,
      Function<RowSource, String> raw) {}

  private final Map<List<Object>, Date> dates = new LinkedHashMap<>();
  private final Set<Join> joins = new LinkedHashSet<>();
  private final Set<Join> joinsOfValues = new LinkedHashSet<>();

  void add(Date date) {
    dates.putIfAbsent(List.of(date.table(), date.subject()), date);
  }

  void add(Join join) {
    joins.add(join);
  }

  void addOfValue(List<Join> path) {
    joinsOfValues.addAll(path);
  }

  public Collection<Date> dates() {
    return dates.values();
  }

  public Set<Join> joins() {
    return joins;
  }

  /** Whether the operator's SQL computes with a column that lies behind this join. */
  public boolean givesValues(Join join) {
    return joinsOfValues.contains(join);
  }
}
