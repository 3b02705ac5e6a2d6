package io.db2imcp.tools.ibmi;

import static io.db2imcp.testing.McpClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.McpClient;
import io.db2imcp.testing.SharedServer;
import io.db2imcp.tools.schema.ToolJson;
import org.junit.jupiter.api.Test;
import org.microshed.testing.jupiter.MicroShedTest;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** From a library to its rows, as an agent goes, with each whole result written out. */
@MicroShedTest
class SixStepsIT {
  private static final String SQL = "SELECT ID, WORDS FROM SALES.EDGE_VALUES WHERE ID = 1";

  private final McpClient client = SharedServer.get().ibmiClient();

  /**
   * @param text what comes before the rows' JSON, with the time as 0
   */
  private void assertAnswer(String tool, String arguments, String text, String expected) {
    ObjectNode result = client.callStrictly(tool, arguments);
    assertThat(result.remove("executionTime").asLong()).isNotNegative();
    assertThat(result).isEqualTo(json(expected));
    assertThat(
            client
                .reply(tool, arguments)
                .at("/content/0/text")
                .asString()
                .replaceFirst("\\d+ms", "0ms"))
        .isEqualTo(text + ToolJson.PRETTY.writeValueAsString(result.get("data")));
  }

  @Test
  void schemas() {
    assertAnswer(
        "list_schemas",
        "{filter: 'sales_rep%'}",
        "Found 1 schemas (offset 0, limit 50, hasMore: false).\nExecution time: 0ms\n\nSchemas:\n",
        """
        {success: true, rowCount: 1, hasMore: false, limit: 50, offset: 0, data: [
          {SCHEMA_NAME: 'SALES_REPORTING', SCHEMA_TEXT: 'Reports over SALES',
           SYSTEM_SCHEMA_NAME: 'SALESRPT', SCHEMA_SIZE: 65536}]}""");
  }

  @Test
  void tables() {
    assertAnswer(
        "list_tables_in_schema",
        "{schema_name: 'sales', table_filter: 'ord%', limit: 2}",
        "Found 2 tables (offset 0, limit 2, hasMore: true).\nExecution time: 0ms\n\nTables:\n",
        """
        {success: true, rowCount: 2, hasMore: true, limit: 2, offset: 0, data: [
          {TABLE_SCHEMA: 'SALES', TABLE_NAME: 'ORD#X', TABLE_TYPE: 'T', TABLE_TEXT: 'Order notes',
           NUMBER_ROWS: 250, COLUMN_COUNT: 2, SYSTEM_TABLE_NAME: 'ORD#X'},
          {TABLE_SCHEMA: 'SALES', TABLE_NAME: 'ORDERS', TABLE_TYPE: 'T', TABLE_TEXT: 'Order headers',
           NUMBER_ROWS: 10000, COLUMN_COUNT: 5, SYSTEM_TABLE_NAME: 'ORDHDR'}]}""");
  }

  @Test
  void columns() {
    assertAnswer(
        "get_table_columns",
        "{schema_name: 'sales', table_name: 'ord#x'}",
        "Found 2 columns.\nExecution time: 0ms\n\nColumns:\n",
        """
        {success: true, rowCount: 2, data: [
          {COLUMN_NAME: 'ORDERNO', SYSTEM_COLUMN_NAME: 'ORDERNO', DATA_TYPE: 'INTEGER', LENGTH: 4,
           NUMERIC_SCALE: 0, NUMERIC_PRECISION: 9, IS_NULLABLE: 'N', HAS_DEFAULT: 'N',
           COLUMN_TEXT: 'Order number', COLUMN_HEADING: 'ORDERNO', ORDINAL_POSITION: 1,
           HIDDEN: 'N', IS_IDENTITY: 'NO'},
          {COLUMN_NAME: 'NOTE', SYSTEM_COLUMN_NAME: 'NOTE', DATA_TYPE: 'VARCHAR', LENGTH: 200,
           IS_NULLABLE: 'Y', HAS_DEFAULT: 'Y', COLUMN_TEXT: 'Note', COLUMN_HEADING: 'NOTE',
           ORDINAL_POSITION: 2, CCSID: 1208, HIDDEN: 'N', IS_IDENTITY: 'NO'}]}""");
  }

  @Test
  void dependents() {
    assertAnswer(
        "get_related_objects",
        "{library_name: 'SALES', file_name: 'ORDHDR', object_type_filter: 'FOREIGN KEY'}",
        "Found 1 dependent object(s).\nExecution time: 0ms\n\nRelated objects:\n",
        """
        {success: true, rowCount: 1, data: [
          {SOURCE_SCHEMA_NAME: 'SALES', SOURCE_SQL_NAME: 'ORDERS', SQL_OBJECT_TYPE: 'FOREIGN KEY',
           SCHEMA_NAME: 'SALES', SQL_NAME: 'ORDER_LINES', OBJECT_OWNER: 'DEMO',
           OBJECT_TEXT: 'Order lines', LAST_ALTERED: '2023-12-18 09:30:00.000000'}]}""");
  }

  @Test
  void validate() {
    assertAnswer(
        "validate_query",
        "{sql_statement: '" + SQL + "'}",
        "SQL validation passed.\nExecution time: 0ms\n\nParse results:\n",
        """
        {success: true, rowCount: 4, valid: true, data: [
          {NAME_TYPE: 'COLUMN', COLUMN_NAME: 'ID', USAGE_TYPE: 'QUERY', SQL_STATEMENT_TYPE: 'QUERY'},
          {NAME_TYPE: 'COLUMN', COLUMN_NAME: 'WORDS', USAGE_TYPE: 'QUERY', SQL_STATEMENT_TYPE: 'QUERY'},
          {NAME_TYPE: 'TABLE', NAME: 'EDGE_VALUES', SCHEMA: 'SALES', USAGE_TYPE: 'QUERY',
           SQL_STATEMENT_TYPE: 'QUERY'},
          {NAME_TYPE: 'COLUMN', COLUMN_NAME: 'ID', USAGE_TYPE: 'QUERY', SQL_STATEMENT_TYPE: 'QUERY'}],
         objectValidation: {
          tables: {valid: [{TABLE_SCHEMA: 'SALES', TABLE_NAME: 'EDGE_VALUES'}], invalid: []},
          columns: {invalid: [], valid: [
            {TABLE_SCHEMA: 'SALES', TABLE_NAME: 'EDGE_VALUES', COLUMN_NAME: 'ID'},
            {TABLE_SCHEMA: 'SALES', TABLE_NAME: 'EDGE_VALUES', COLUMN_NAME: 'WORDS'}]},
          routines: {valid: [], invalid: []}}}""");
  }

  @Test
  void execute() {
    assertAnswer(
        "execute_sql",
        "{sql: '" + SQL + ";'}",
        "SQL query executed successfully.\n\nRows returned: 1\nExecution time: 0ms\n\nResults:\n",
        """
        {success: true, rowCount: 1, truncated: false, data: [{ID: 1, WORDS: 'Müller €'}],
         metadata: {columns: [{name: 'ID', type: 'INTEGER'}, {name: 'WORDS', type: 'VARCHAR'}]}}""");
  }

  @Test
  void ddl() {
    String ddl =
        """
        CREATE OR REPLACE TABLE SALES.ORD#X (
          ORDERNO INTEGER NOT NULL ,
          NOTE VARCHAR(200) CCSID 1208 )
          RCDFMT ORD#X ;

        LABEL ON TABLE SALES.ORD#X IS 'Order notes' ;

        LABEL ON COLUMN SALES.ORD#X (
          ORDERNO TEXT IS 'Order number' ,
          NOTE TEXT IS 'Note' ) ;""";
    JsonNode reply =
        client.reply("describe_sql_object", "{object_name: 'ORD#X', object_library: 'SALES'}");
    assertThat(reply.at("/content/0/text").asString())
        .isEqualTo(
            "Successfully generated SQL DDL for TABLE 'ORD#X' in library 'SALES':\n\n" + ddl);
    ObjectNode result = (ObjectNode) reply.get("structuredContent");
    assertThat(result.remove("sql").asString()).isEqualTo(ddl);
    assertThat(result.<JsonNode>without("executionTime"))
        .isEqualTo(
            json(
                "{success: true, object_name: 'ORD#X', object_library: 'SALES', object_type: 'TABLE'}"));
  }
}
