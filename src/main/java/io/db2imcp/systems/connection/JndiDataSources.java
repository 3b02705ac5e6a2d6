package io.db2imcp.systems.connection;

import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.logging.Logger;
import javax.naming.InitialContext;
import javax.naming.NameClassPair;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Finds the container's data sources under {@code jdbc/db2i/}. */
@Dependent
class JndiDataSources {
  private static final Logger LOG = Logger.getLogger(JndiDataSources.class.getName());
  private static final String CONTEXT = "jdbc/db2i";

  @Produces
  DataSources find(Settings settings) {
    SortedMap<String, DataSource> byName = new TreeMap<>();
    SortedMap<String, DataSource> direct = new TreeMap<>();
    for (String name : names()) {
      String jndiName = CONTEXT + "/" + name;
      DataSource found = lookUp(jndiName);
      direct.put(name, found);
      byName.put(name, asConfigured(jndiName, found, settings));
    }
    return new DataSources(byName, direct);
  }

  private static List<String> names() {
    try {
      return Collections.list(new InitialContext().list(CONTEXT)).stream()
          .map(NameClassPair::getName)
          .toList();
    } catch (NamingException e) {
      throw new SettingException(
          CONTEXT, "holds no data source. Define one for each IBM i, as " + CONTEXT + "/NAME.");
    }
  }

  private static DataSource lookUp(String jndiName) {
    try {
      if (InitialContext.doLookup(jndiName) instanceof DataSource dataSource) {
        return dataSource;
      }
      throw new SettingException(jndiName, "is not a data source.");
    } catch (NamingException e) {
      throw new SettingException(jndiName, "cannot be used: " + e.getExplanation());
    }
  }

  private static DataSource asConfigured(String jndiName, DataSource direct, Settings settings) {
    try {
      LibertyDataSource configured = new LibertyDataSource(jndiName, direct);
      SettingSource source = settings.source();
      // The launcher gives its own warnings for the data sources that it makes.
      if (!source.flag(Settings.LAUNCHED, false) || source.text("DB2I_SYSTEMS_XML").isPresent()) {
        configured.warnings().forEach(warning -> LOG.warning(jndiName + " " + warning));
      }
      return configured.withContainerAuthentication();
    } catch (ReflectiveOperationException e) {
      LOG.warning(
          "If %s has containerAuthDataRef, set enableContainerAuthForDirectLookups on its connection manager: this server gives no resource factory (%s)."
              .formatted(jndiName, e));
      return direct;
    }
  }
}
