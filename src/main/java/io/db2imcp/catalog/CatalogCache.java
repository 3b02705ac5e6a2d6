package io.db2imcp.catalog;

import io.db2imcp.systems.Db2Client;
import jakarta.enterprise.context.ApplicationScoped;

/** What the systems' catalogs said in the last minute. Callers with one profile share it. */
@ApplicationScoped
public class CatalogCache {
  private final Answers answers = new Answers();

  public Catalog open(Db2Client client) {
    return new Catalog(client, answers, 0, null);
  }
}
