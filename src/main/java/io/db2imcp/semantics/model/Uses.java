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

/** What a statement relies on and Db2 does not enforce, collected as the statement is written. */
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
  private final Map<String, Probe> probes = new LinkedHashMap<>();

  void add(Date date) {
    dates.putIfAbsent(List.of(date.table(), date.subject()), date);
  }

  void add(Join join) {
    joins.add(join);
  }

  /** Notes joins whose every missing match a probe will report. */
  public void addOfValue(List<Join> path) {
    joinsOfValues.addAll(path);
  }

  public void add(Probe probe) {
    probes.putIfAbsent(probe.sql(), probe);
  }

  public Collection<Probe> probes() {
    return probes.values();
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
