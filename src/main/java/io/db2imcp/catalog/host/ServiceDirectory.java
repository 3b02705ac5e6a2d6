package io.db2imcp.catalog.host;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Service;
import io.db2imcp.systems.value.BoundSql;
import io.db2imcp.systems.value.Row;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each system's list of IBM's SQL services. It is the same for every profile and changes only with
 * PTFs, so it is kept for an hour.
 */
@ApplicationScoped
public class ServiceDirectory {
  /** A row of QSYS2.SERVICES_INFO. */
  public record Entry(
      String name,
      String category,
      String library,
      @Nullable String objectType,
      @Nullable String systemName,
      @Nullable String earliestRelease,
      @Nullable Integer initialLevel,
      @Nullable Integer latestLevel,
      @Nullable String example) {}

  private static final BoundSql ALL =
      BoundSql.of(
          """
          SELECT SERVICE_NAME, SERVICE_CATEGORY, SERVICE_SCHEMA_NAME, SQL_OBJECT_TYPE,
            SYSTEM_OBJECT_NAME, EARLIEST_POSSIBLE_RELEASE, INITIAL_DB2_GROUP_LEVEL,
            LATEST_DB2_GROUP_LEVEL, EXAMPLE
          FROM QSYS2.SERVICES_INFO ORDER BY SERVICE_CATEGORY, SERVICE_NAME, SQL_OBJECT_TYPE""");

  private final Cache<String, List<Entry>> bySystem =
      Caffeine.newBuilder().expireAfterWrite(Duration.ofHours(1)).executor(Runnable::run).build();

  /** By category, then name. */
  public List<Entry> entries(Catalog catalog) {
    String system = catalog.systemName();
    List<Entry> entries = bySystem.getIfPresent(system);
    if (entries == null) {
      entries = Service.SERVICES_INFO.ask(() -> catalog.list(ALL, ServiceDirectory::entryOf));
      bySystem.put(system, entries);
    }
    return entries;
  }

  private static Entry entryOf(Row row) {
    return new Entry(
        row.text("SERVICE_NAME"),
        row.text("SERVICE_CATEGORY"),
        row.text("SERVICE_SCHEMA_NAME"),
        row.optionalText("SQL_OBJECT_TYPE"),
        row.optionalText("SYSTEM_OBJECT_NAME"),
        row.optionalText("EARLIEST_POSSIBLE_RELEASE"),
        row.optionalInt("INITIAL_DB2_GROUP_LEVEL"),
        row.optionalInt("LATEST_DB2_GROUP_LEVEL"),
        row.optionalText("EXAMPLE"));
  }
}
