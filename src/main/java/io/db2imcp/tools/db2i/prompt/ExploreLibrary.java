package io.db2imcp.tools.db2i.prompt;

import io.db2imcp.tools.content.Prompt;
import io.db2imcp.tools.db2i.business.GetBusinessContext;
import io.db2imcp.tools.db2i.catalog.DescribeTable;
import io.db2imcp.tools.db2i.catalog.GetTableConstraints;
import io.db2imcp.tools.db2i.catalog.ListTables;
import io.db2imcp.tools.request.GrantedTools;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Map;

@Dependent
class ExploreLibrary implements Prompt {
  @Override
  public Spec spec() {
    return new Spec(
        "explore_library",
        "Explore a Library",
        "Get an overview of a library: its main tables, and how they join.",
        List.of(PromptText.SCHEMA),
        List.of(ListTables.NAME, DescribeTable.NAME));
  }

  @Override
  public String text(Map<String, String> arguments, GrantedTools granted) {
    String library = PromptText.allowedLibrary(arguments, granted);
    return new PromptText(
            "Give me an overview of the library " + library + " on Db2 for i.", granted)
        .call(ListTables.NAME, "for the library, and pick the tables that seem central.")
        .call(GetBusinessContext.NAME, "to learn what they mean to the business.")
        .call(DescribeTable.NAME, "for each of them.")
        .call(GetTableConstraints.NAME, "to find their foreign keys.")
        .step(
            "Say what the library is for, what each main table holds, and how the tables join. Mark any join that you only infer from column names.")
        .end();
  }
}
