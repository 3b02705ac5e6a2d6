package io.db2imcp.semantics.model;

import io.db2imcp.business.MetricModel;
import io.db2imcp.business.YamlView;
import io.db2imcp.sql.Names;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The WITH clause of one statement, as it grows. An entry comes after those that it reads. */
public final class CommonTables {
  private final MetricModel model;
  private final Set<String> entries = new LinkedHashSet<>();
  private final Map<String, String> namesByQuery = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();

  CommonTables(MetricModel model) {
    this.model = model;
  }

  /**
   * Adds a query, unless it is there already.
   *
   * @param kind a word in lower case, so that the name can be that of no table and no view
   * @return its name
   */
  public String add(String kind, String query) {
    return namesByQuery.computeIfAbsent(
        query,
        first -> {
          int number = counts.merge(kind, 1, Integer::sum);
          String name = Names.quote(number == 1 ? kind : kind + number);
          entries.add(name + " AS (\n" + indented(query) + ")");
          return name;
        });
  }

  /**
   * Adds a view of the YAML, after the views that it reads, and gives its name.
   *
   * @param reading gives the text to use for each view
   */
  String include(YamlView written, UnaryOperator<YamlView> reading) {
    model.viewsUnder(written).forEach(under -> include(under, reading));
    YamlView view = reading.apply(written);
    if (!view.withClause().isEmpty()) {
      entries.add(view.withClause());
    }
    entries.add(Names.quote(view.name()) + " AS (\n" + indented(view.body()) + ")");
    return Names.quote(view.name());
  }

  /** An empty clause, for another statement. */
  CommonTables fresh() {
    return new CommonTables(model);
  }

  /** The whole statement. */
  public String before(String query) {
    return entries.isEmpty() ? query : "WITH " + String.join(",\n", entries) + "\n" + query;
  }

  /** No constant holds a line end, so none is changed by this. */
  public static String indented(String lines) {
    return "  " + lines.replace("\n", "\n  ");
  }
}
