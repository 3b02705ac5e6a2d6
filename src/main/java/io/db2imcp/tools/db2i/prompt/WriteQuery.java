package io.db2imcp.tools.db2i.prompt;

import io.db2imcp.catalog.Spelling;
import io.db2imcp.query.Queries;
import io.db2imcp.session.VisibleCatalog;
import io.db2imcp.tools.Call;
import io.db2imcp.tools.content.Prompt;
import io.db2imcp.tools.db2i.catalog.DescribeTable;
import io.db2imcp.tools.db2i.catalog.TableContext;
import io.db2imcp.tools.db2i.query.ExecuteQuery;
import io.db2imcp.tools.db2i.query.ValidateQuery;
import io.db2imcp.tools.intercept.Gateway;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.schema.ToolJson;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

@Dependent
record WriteQuery(Queries queries, Gateway gateway) implements Prompt {
  private static final String NAME = "write_query";
  private static final Argument QUESTION =
      new Argument("question", "What you want to know, in your own words.");

  @Inject
  WriteQuery {}

  @Override
  public Spec spec() {
    return new Spec(
        NAME,
        "Write a Query",
        "Turn a question about a table into one SELECT, written from the table's real columns.",
        List.of(QUESTION, PromptText.SCHEMA, PromptText.TABLE),
        List.of(DescribeTable.NAME));
  }

  @Override
  public String text(Map<String, String> arguments, GrantedTools granted) {
    TableContext table =
        gateway.read(
            new Call(
                "prompt:" + NAME,
                granted.find(DescribeTable.NAME).orElseThrow(),
                arguments,
                granted),
            call -> describe(arguments, call));
    String task =
        """
        Write one Db2 for i SELECT on %s that answers this question:

        %s

        This is the table, from the system's catalog:

        %s"""
            .formatted(
                Spelling.inSql(table.schema(), table.table()),
                PromptText.value(QUESTION, arguments).strip(),
                ToolJson.MAPPER.writeValueAsString(table));
    return new PromptText(task, granted)
        .step(
            "Use only these columns, and apply any filters given unless the question asks for the rows that they leave out.")
        .call(
            DescribeTable.NAME,
            "for any other table that you join, and join by the relations given.")
        .call(ValidateQuery.NAME, "with the statement, and mend what it reports.")
        .step(
            granted.has(ExecuteQuery.NAME)
                ? "Run it with " + ExecuteQuery.NAME + ", then give the answer and the statement."
                : "Give the statement. Do not try to run it.")
        .end();
  }

  private TableContext describe(Map<String, String> arguments, Call call) {
    VisibleCatalog catalog = call.catalog();
    String library = catalog.library(PromptText.value(PromptText.SCHEMA, arguments));
    return TableContext.of(
        catalog.table(library, PromptText.value(PromptText.TABLE, arguments)), call, queries);
  }
}
