package io.db2imcp.testing;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.db2imcp.access.Caller;
import io.db2imcp.config.Settings;
import io.db2imcp.config.Vocabulary;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.mcp.InProcess;
import io.db2imcp.scheduling.Uptime;
import io.db2imcp.systems.connection.DataSources;
import io.db2imcp.systems.execution.Cancellation;
import io.db2imcp.tools.request.Progress;
import io.db2imcp.tools.request.Request;
import io.db2imcp.web.StartUp;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;
import tools.jackson.databind.JsonNode;

/**
 * The application's real beans and interceptors in this JVM, in Weld, which Liberty uses too. It
 * starts in under a second, so a test can have settings of its own. Only HTTP, JNDI and the
 * launcher are left out: for those, use a {@link Server}.
 */
public final class App implements AutoCloseable {
  public static final String BASE_URL = "http://localhost:9080";

  private static final Logger WELD_LOG = Logger.getLogger("org.jboss.weld");
  private static final List<String> REPLACED =
      List.of("SettingsProducer", "JndiDataSources", "Uptime");
  private static final Class<?>[] BEANS =
      new ClassFileImporter()
          .importPath("target/classes").stream()
              .filter(App::isBean)
              .map(JavaClass::reflect)
              .toArray(Class<?>[]::new);

  private final WeldContainer container;
  private final InProcess mcp;
  private final Path auditLog;
  private final Map<String, DataSource> systems;

  /** Stands in for the two beans that need Liberty, and for the clock. */
  public static class Environment implements Extension {
    private Settings settings;
    private DataSources dataSources;
    private final MovableUptime uptime = new MovableUptime();

    void add(@Observes AfterBeanDiscovery beans) {
      beans.addBean().types(Settings.class, Object.class).createWith(context -> settings);
      beans.addBean().types(DataSources.class, Object.class).createWith(context -> dataSources);
      beans
          .addBean()
          .types(Uptime.class, MovableUptime.class, Object.class)
          .createWith(context -> uptime);
    }
  }

  private App(Map<String, String> given, Map<String, DataSource> systems) {
    WELD_LOG.setLevel(Level.WARNING);
    Map<String, String> settings = new HashMap<>(given);
    settings.putIfAbsent("MCP_AUTH_MODE", "none");
    settings.putIfAbsent("DB2I_SCHEMA", "SALES");
    settings.putIfAbsent("RATE_LIMIT_MAX_REQUESTS", "1000000");
    settings.putIfAbsent("MCP_AUDIT_LOG", Scratch.folder().resolve("audit.jsonl").toString());
    auditLog = Path.of(settings.get("MCP_AUDIT_LOG"));
    this.systems = systems;
    Environment environment = new Environment();
    environment.settings = Settings.read(SettingSource.of(settings));
    environment.dataSources = new DataSources(new TreeMap<>(systems));
    try {
      container =
          new Weld(UUID.randomUUID().toString())
              .disableDiscovery()
              .skipShutdownHook()
              .property("org.jboss.weld.bootstrap.concurrentDeployment", false)
              .addBeanClasses(BEANS)
              .addExtensions(environment, new StartUp())
              .initialize();
    } catch (DeploymentException e) {
      SettingException setting = ExceptionUtils.throwableOfType(e, SettingException.class);
      throw setting == null ? e : setting;
    }
    mcp = new InProcess(container);
  }

  private static boolean isBean(JavaClass type) {
    return !REPLACED.contains(type.getSimpleName())
        && Stream.of(ApplicationScoped.class, Dependent.class, Singleton.class, Interceptor.class)
            .anyMatch(type::isAnnotatedWith);
  }

  /**
   * On the demo of the test's class, as the system {@code demo}.
   *
   * @throws SettingException as the real start would
   */
  public static App start(Map<String, String> settings) {
    return start(settings, Map.of("demo", new DriverDataSource(Demo.url())));
  }

  public static App start(Map<String, String> settings, Map<String, DataSource> systems) {
    return new App(settings, systems);
  }

  public McpClient client() {
    return client(Vocabulary.DB2I);
  }

  public McpClient client(Vocabulary vocabulary) {
    return client(vocabulary, new Caller("anonymous", "anonymous"));
  }

  public McpClient client(Vocabulary vocabulary, Caller caller) {
    return client(
        new Request(caller, vocabulary, BASE_URL, null, new Cancellation(), Progress.NONE));
  }

  /** For a test that cancels, or listens to progress. */
  public McpClient client(Request request) {
    return new McpClient(body -> mcp.answer(body, request));
  }

  public <T> T bean(Class<T> type) {
    return container.select(type).get();
  }

  /** What the system {@code demo} was sent. Clear it to start afresh. */
  public List<String> prepared() {
    return ((DriverDataSource) systems.get("demo")).prepared();
  }

  public List<JsonNode> audit() {
    return Scratch.jsonLines(auditLog);
  }

  public JsonNode lastAudit() {
    List<JsonNode> records = audit();
    return records.get(records.size() - 1);
  }

  @Override
  public void close() {
    container.close();
  }
}
