package io.db2imcp.tools.db2i.prompt;

import io.db2imcp.business.Annotation;
import io.db2imcp.business.Business;
import io.db2imcp.tools.content.ServerInstructions;
import io.db2imcp.tools.db2i.business.FindData;
import io.db2imcp.tools.db2i.business.ListMetrics;
import io.db2imcp.tools.db2i.business.QueryMetrics;
import io.db2imcp.tools.db2i.query.ContextAdvice;
import io.db2imcp.tools.request.GrantedTools;
import jakarta.enterprise.context.Dependent;
import java.util.ArrayList;
import java.util.List;

/** Points a model to what the operator has defined, where the caller has a tool to reach it. */
@Dependent
public class Db2iInstructions implements ServerInstructions {
  @Override
  public List<String> paragraphs(GrantedTools granted) {
    Business business = granted.definitions().business();
    List<String> paragraphs = new ArrayList<>();
    if (FindData.isOffered(granted)) {
      paragraphs.add(
          "To answer a question about the data, start with find_data: one call gives the likely tables with their columns, joins and metrics. Write SQL only for what no metric or tool answers.");
    }
    if (business.tools().stream().anyMatch(tool -> granted.has(tool.name()))) {
      paragraphs.add(
          "Some tools answer particular business questions. When one fits, prefer it to SQL of your own: it holds the business's rules.");
    }
    if (!business.model().metrics().isEmpty()
        && granted.has(ListMetrics.NAME)
        && granted.has(QueryMetrics.NAME)) {
      paragraphs.add(
          "For a total, count or average, use query_metrics if a metric fits: it computes the figure as the business defines it. list_metrics gives each metric's dimensions.");
    }
    ContextAdvice.of(granted).ifPresent(paragraphs::add);
    business.instructions().stream()
        .filter(file -> file.applyTo(granted::has) && seesTablesOf(file.origin().file(), granted))
        .forEach(file -> paragraphs.add(file.text().strip()));
    if (granted.settings().tools().intent()) {
      paragraphs.add(
          "Fill in the context argument of every call: say in one sentence why you make it.");
    }
    return paragraphs;
  }

  /** A file's instructions speak of the tables that it annotates. */
  private static boolean seesTablesOf(String file, GrantedTools granted) {
    return granted.shows(
        granted.definitions().business().annotations().stream()
            .filter(annotation -> annotation.origin().file().equals(file))
            .map(Annotation::table)
            .toList());
  }
}
