package io.db2imcp.tools.registry;

import io.db2imcp.query.AnswerSpace;
import java.util.Set;

/** The most characters of a tool's result, when neither the operator nor the client sets any. */
final class DefaultBudget {
  private static final int CHARACTERS = 40_000;

  /**
   * The built-in tools of release 0.1.0, which had no budget. Programs rely on their sizes. No tool
   * is ever added here.
   */
  private static final Set<String> RELEASED =
      Set.of(
          """
          describe_routine describe_sql_object describe_table execute_query execute_sql export_query
          get_business_context get_journal_info get_object_ddl get_related_objects get_table_columns
          get_table_constraints index_advice list_indexes list_metrics list_routines list_schemas
          list_tables list_tables_in_schema list_views profile_table query_metrics search_columns
          search_ibmi_services search_tables validate_query whoami
          """
              .split("\\s+"));

  private DefaultBudget() {}

  static int of(RegisteredTool<?, ?> tool) {
    boolean operatorsOwn = tool.isFromYaml() && tool.tool().builtInToolset().isEmpty();
    return operatorsOwn || RELEASED.contains(tool.name()) ? AnswerSpace.NO_BUDGET : CHARACTERS;
  }
}
