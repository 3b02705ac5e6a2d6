package io.db2imcp.catalog.dependency;

import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Service;
import io.db2imcp.catalog.Spelling;
import io.db2imcp.catalog.Table;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of SYSTOOLS.RELATED_OBJECTS: something that depends on a file, directly or through views.
 *
 * @param type such as VIEW, INDEX, KEYED LOGICAL FILE or FOREIGN KEY
 */
public record RelatedObject(
    @Nullable String sourceSchemaName,
    @Nullable String sourceSqlName,
    String type,
    @Nullable String schemaName,
    @Nullable String sqlName,
    @Nullable String libraryName,
    @Nullable String systemName,
    @Nullable String owner,
    @Nullable String longComment,
    @Nullable String text,
    @Nullable String lastAltered) {

  private static final String SQL =
      """
      SELECT R.SOURCE_SCHEMA_NAME, R.SOURCE_SQL_NAME, R.SQL_OBJECT_TYPE, R.SCHEMA_NAME, R.SQL_NAME,
        R.LIBRARY_NAME, R.SYSTEM_NAME, R.OBJECT_OWNER, R.LONG_COMMENT, R.OBJECT_TEXT, R.LAST_ALTERED
      FROM TABLE(SYSTOOLS.RELATED_OBJECTS(CAST(? AS VARCHAR(10)), CAST(? AS VARCHAR(10)))) R
      ORDER BY R.SQL_OBJECT_TYPE, R.SQL_NAME, R.SCHEMA_NAME""";

  /** By type, then name. None for an alias. */
  public static List<RelatedObject> of(Catalog catalog, Table table) {
    BoundSql sql =
        BoundSql.of(
            SQL,
            Spelling.ofSystemName(table.library().systemName()),
            Spelling.ofSystemName(table.systemName()));
    return Service.RELATED_OBJECTS.ask(() -> catalog.list(sql, RelatedObject::of));
  }

  private static RelatedObject of(Row row) {
    return new RelatedObject(
        row.optionalText("SOURCE_SCHEMA_NAME"),
        row.optionalText("SOURCE_SQL_NAME"),
        row.text("SQL_OBJECT_TYPE"),
        row.optionalText("SCHEMA_NAME"),
        row.optionalText("SQL_NAME"),
        row.optionalText("LIBRARY_NAME"),
        row.optionalText("SYSTEM_NAME"),
        row.optionalText("OBJECT_OWNER"),
        row.optionalText("LONG_COMMENT"),
        row.optionalText("OBJECT_TEXT"),
        row.optionalText("LAST_ALTERED"));
  }
}
