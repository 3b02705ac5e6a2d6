package io.db2imcp.tools.db2i.prompt;

import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.content.Prompt;
import io.db2imcp.tools.db2i.business.GetBusinessContext;
import io.db2imcp.tools.db2i.catalog.DescribeTable;
import io.db2imcp.tools.db2i.catalog.GetTableConstraints;
import io.db2imcp.tools.request.GrantedTools;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Map;

@Dependent
class ExplainTable implements Prompt {
  @Override
  public Spec spec() {
    return new Spec(
        "explain_table",
        "Explain a Table",
        "Have a table explained in plain words: its rows, columns, keys and relations.",
        List.of(PromptText.SCHEMA, PromptText.TABLE),
        List.of(DescribeTable.NAME));
  }

  @Override
  public String text(Map<String, String> arguments, GrantedTools granted) {
    String library = PromptText.allowedLibrary(arguments, granted);
    String table = VisibleCatalog.catalogName(PromptText.value(PromptText.TABLE, arguments));
    return new PromptText(
            "Explain the table %s.%s on Db2 for i to someone who is new to it."
                .formatted(library, table),
            granted)
        .call(DescribeTable.NAME, "for its columns and key.")
        .call(GetBusinessContext.NAME, "for its meaning and its usual filters.")
        .call(GetTableConstraints.NAME, "for its foreign keys.")
        .step(
            "Say in plain words what one row stands for, what the columns and their codes mean, what identifies a row, and how the table relates to others. Mark what you only infer.")
        .end();
  }
}
