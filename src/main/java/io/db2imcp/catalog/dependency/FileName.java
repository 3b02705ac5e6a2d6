package io.db2imcp.catalog.dependency;

import io.db2imcp.catalog.CatalogRows;
import io.db2imcp.catalog.Table;
import io.db2imcp.json.Json;
import java.nio.charset.StandardCharsets;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A file by its system names. */
public record FileName(String library, String file) {
  public static FileName of(Table table) {
    return new FileName(table.library().systemName(), table.systemName());
  }

  /** The files that SYSFILES lists, as JSON, in BASED_ON_FILES. */
  public static List<FileName> basedOn(String json) {
    return Json.treeOrMissing(json.getBytes(StandardCharsets.UTF_8))
        .path("BASED_ON_FILES")
        .valueStream()
        .map(base -> new FileName(name(base.path("LIBRARY")), name(base.path("FILE"))))
        .toList();
  }

  private static String name(JsonNode listed) {
    return CatalogRows.undelimited(listed.asString("").strip());
  }
}
