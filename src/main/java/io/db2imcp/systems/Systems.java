package io.db2imcp.systems;

import io.db2imcp.config.ConnectionDetails;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.systems.connection.ConnectionSource;
import io.db2imcp.systems.connection.DataSources;
import io.db2imcp.systems.connection.PasswordFileSource;
import io.db2imcp.systems.connection.PasswordSource;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** Every data source, as a system. */
@Singleton
public class Systems {

  private static final String FIRST = "DB2I_DEFAULT_SYSTEM";

  /**
   * Plain threads on purpose. On a container's thread, a closed connection stays out of the pool
   * until that thread's local transaction ends. After the application stops, statements that were
   * running must still be cancelled and their connections returned, so no task is refused.
   */
  private final ExecutorService workers =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          Systems::worker,
          (late, stopped) -> worker(late).start());

  private final List<Db2System> all;

  @Inject
  Systems(Settings settings, DataSources dataSources) {
    Set<String> names = dataSources.byName().keySet();
    Optional<String> chosen = settings.source().text(FIRST);
    if (chosen.isPresent() && !names.contains(chosen.get())) {
      throw SettingSource.invalid(FIRST, "one of " + String.join(", ", names), chosen.get());
    }
    String first = chosen.orElse(SystemSettings.DEFAULT_SYSTEM);
    all =
        names.stream()
            .sorted(Comparator.comparing(name -> !name.equals(first)))
            .map(name -> system(name, dataSources, settings))
            .toList();
  }

  /** The default system first, then the others by name. */
  public List<Db2System> all() {
    return all;
  }

  private Db2System system(String name, DataSources dataSources, Settings settings) {
    DataSource dataSource = Objects.requireNonNull(dataSources.byName().get(name));
    DataSource direct = Objects.requireNonNull(dataSources.takingPasswords().get(name));
    SystemSettings own = SystemSettings.read(settings.source(), name);
    ConnectionDetails details = own.connection();
    ConnectionSource shared =
        details != null && details.passwordFile() != null
            ? new PasswordFileSource(direct, details.user(), details.passwordFile())
            : ConnectionSource.sharing(dataSource);
    if (details != null && !details.sharedProfile()) {
      shared = ConnectionSource.none(name);
    }
    return new Db2System(
        name, new PasswordSource(shared, direct), own, settings.query().maxLobLength(), workers);
  }

  private static Thread worker(Runnable task) {
    Thread thread = new Thread(task, "db2i-mcp-statement");
    thread.setDaemon(true);
    return thread;
  }

  @PreDestroy
  void stop() {
    all.forEach(Db2System::stop);
    workers.shutdown();
  }
}
