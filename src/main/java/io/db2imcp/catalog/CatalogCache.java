package io.db2imcp.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.systems.Db2Client;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.Collection;

/** What the systems' catalogs said in the last minute. Callers with one profile share it. */
@ApplicationScoped
public class CatalogCache {
  private static final long MAX_ROWS = 200_000;

  private final Cache<Object, Object> answers =
      Caffeine.newBuilder()
          .expireAfterWrite(Duration.ofSeconds(60))
          .maximumWeight(MAX_ROWS)
          .weigher((key, value) -> value instanceof Collection<?> rows ? rows.size() + 1 : 1)
          .executor(Runnable::run)
          .build();

  public Catalog open(Db2Client client) {
    return new Catalog(client, answers, false);
  }
}
