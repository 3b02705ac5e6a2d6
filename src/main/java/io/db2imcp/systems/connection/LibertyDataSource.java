package io.db2imcp.systems.connection;

import io.db2imcp.config.HttpSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.apache.commons.lang3.reflect.MethodUtils;

/**
 * A data source as Liberty has it configured. A direct JNDI look-up ignores {@code
 * containerAuthDataRef}, and a resource reference would need every system's name at build time. So
 * this asks Liberty's resource factory for what such a reference would get. Applications cannot see
 * the types of that SPI, hence the reflection.
 */
final class LibertyDataSource {
  private static final String SPI = "com.ibm.wsspi.resource.";
  private static final int CONTAINER_AUTHENTICATION = 0;

  private final Object services;
  private final Object reference;

  /**
   * @param direct the result of looking the name up
   */
  LibertyDataSource(String jndiName, DataSource direct) throws ReflectiveOperationException {
    Object bundle = MethodUtils.invokeMethod(direct.getClass().getClassLoader(), "getBundle");
    services = MethodUtils.invokeMethod(bundle, "getBundleContext");
    reference =
        find("ResourceFactory", "(jndiName=" + jndiName.replaceAll("[()*\\\\]", "\\\\$0") + ")");
  }

  private Object find(String type, String filter) throws ReflectiveOperationException {
    Object[] found =
        (Object[])
            MethodUtils.invokeMethod(services, "getAllServiceReferences", SPI + type, filter);
    if (found == null) {
      throw new ClassNotFoundException(SPI + type);
    }
    return found[0];
  }

  /** Without container credentials, it signs on with the user and password among its properties. */
  DataSource withContainerAuthentication() throws ReflectiveOperationException {
    Object configs = service(find("ResourceConfigFactory", "(objectClass=*)"));
    Object config =
        MethodUtils.invokeMethod(configs, "createResourceConfig", DataSource.class.getName());
    MethodUtils.invokeMethod(config, "setResAuthType", CONTAINER_AUTHENTICATION);
    return (DataSource) MethodUtils.invokeMethod(service(reference), "createResource", config);
  }

  private Object service(Object serviceReference) throws ReflectiveOperationException {
    return MethodUtils.invokeMethod(services, "getService", serviceReference);
  }

  /** What is unsafe about its jt400 properties. */
  List<String> warnings() throws ReflectiveOperationException {
    List<String> warnings = new ArrayList<>();
    if (property("config.referenceType").endsWith("db2.i.toolbox")) {
      if (!Boolean.parseBoolean(property("secure"))
          && !HttpSettings.isLoopback(HttpSettings.hostName(property("serverName")))) {
        warnings.add("is reached without TLS. Add secure=\"true\" to its properties.");
      }
      if (!property("dateFormat").matches("iso|usa|eur|jis")) {
        warnings.add(
            "may send two-digit years, which lose dates outside 1940 to 2039. Add dateFormat=\"iso\" to its properties.");
      }
    }
    return warnings;
  }

  private String property(String name) throws ReflectiveOperationException {
    return Objects.toString(
        MethodUtils.invokeMethod(reference, "getProperty", "properties.0." + name), "");
  }
}
