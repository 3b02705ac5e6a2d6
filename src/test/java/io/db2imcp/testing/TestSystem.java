package io.db2imcp.testing;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Rights;
import io.db2imcp.audit.CallFacts;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.CatalogCache;
import io.db2imcp.config.QuerySettings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.session.Session;
import io.db2imcp.systems.Db2Client;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.connection.ConnectionSource;
import io.db2imcp.systems.connection.HostIdentity;
import io.db2imcp.systems.execution.Cancellation;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The real {@code systems} and {@code catalog} over a JDBC URL, without Liberty. */
public final class TestSystem {
  public static final Executor WORKERS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
          });

  private final DriverDataSource dataSource;
  private final QuerySettings querySettings;
  private final Db2System system;
  private final CatalogCache cache = new CatalogCache();

  public TestSystem(String url, Map<String, String> settings) {
    SettingSource source = SettingSource.of(settings);
    dataSource = new DriverDataSource(url);
    querySettings = QuerySettings.read(source);
    system =
        new Db2System(
            "test",
            ConnectionSource.sharing(dataSource),
            SystemSettings.read(source, "test"),
            querySettings.maxLobLength(),
            WORKERS);
  }

  /** The demo, with SALES as the default library unless the settings say otherwise. */
  public static TestSystem demo(Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    all.putIfAbsent("DB2I_SCHEMA", "SALES");
    return new TestSystem(Demo.url(), all);
  }

  public DriverDataSource dataSource() {
    return dataSource;
  }

  public QuerySettings querySettings() {
    return querySettings;
  }

  public Db2System system() {
    return system;
  }

  public Db2Client client() {
    return system.client(new HostIdentity("test", "test"), new Cancellation());
  }

  public Catalog catalog() {
    return cache.open(client());
  }

  public Session session(Rights rights) {
    return new Session(
        new Caller("test", "test"),
        system,
        rights,
        Definitions.NONE,
        new CallFacts(),
        new Cancellation(),
        catalog());
  }

  /** Sets up a test's own objects, past the product. */
  public void execute(String... statements) throws SQLException {
    try (Connection connection = dataSource.getConnection();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
