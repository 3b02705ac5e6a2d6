package io.db2imcp.launcher.connection;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * jt400 properties as a JDBC URL has them, such as {@code date format=iso;secure=true}.
 *
 * @param setting where they were given, for messages
 * @param values by key, in lower case and without blanks
 */
public record JdbcOptions(String setting, Map<String, String> values) {
  /** Where jt400 has several setters for one property, the spelling that Liberty knows. */
  private static final Map<String, String> LIBERTY_SPELLINGS =
      Map.of(
          "sockettimeout", "soTimeout",
          "extendedmetadata", "extendedMetaData",
          "metadatasource", "metaDataSource",
          "packageccsid", "packageCCSID",
          "qaqqinilib", "qaqqiniLibrary",
          "secondaryurl", "secondaryUrl",
          "trueautocommit", "trueAutoCommit");

  private static final List<String> OWN_SETTINGS = List.of("user", "password", "servername");

  private static final String TRUST_STORE = "tlstruststore";
  private static final String TRUST_STORE_PASSWORD = "tlstruststorepassword";
  private static final String VERIFY_HOST_NAME = "verifyhostname";

  /** These options are not passed to jt400, since Liberty makes the driver's TLS connections. */
  private static final List<String> FOR_LIBERTY =
      List.of(TRUST_STORE, TRUST_STORE_PASSWORD, VERIFY_HOST_NAME);

  static final JdbcOptions ANY_HOST_NAME =
      new JdbcOptions("ignore-unauthorized", Map.of(VERIFY_HOST_NAME, "false"));

  static JdbcOptions read(SettingSource source) {
    String setting = source.firstSet("DB2I_JDBC_OPTIONS", "DB2i_JDBC_OPTIONS");
    return parse(setting, source.text(setting).orElse(""));
  }

  static JdbcOptions parse(String setting, String text) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String pair : text.split(";")) {
      if (pair.isBlank()) {
        continue;
      }
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        // Not quoted back: it may be the rest of a password that holds a semicolon.
        throw new SettingException(
            setting, "must be key=value pairs, but part " + (values.size() + 1) + " has no =.");
      }
      values.put(parts[0], parts[1]);
    }
    return of(setting, values);
  }

  static JdbcOptions of(String setting, Map<String, String> written) {
    Map<String, String> values = new LinkedHashMap<>();
    written.forEach(
        (name, value) -> {
          String key = name.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
          if (OWN_SETTINGS.contains(key)) {
            throw new SettingException(
                setting, "cannot set " + key + ", which has its own setting.");
          }
          values.put(key, value.strip());
        });
    return new JdbcOptions(setting, values);
  }

  /** Both sets of options. Where they have the same key, this one wins. */
  JdbcOptions over(JdbcOptions others) {
    Map<String, String> all = new LinkedHashMap<>(others.values);
    all.putAll(values);
    return others.values.isEmpty()
        ? this
        : new JdbcOptions(
            values.isEmpty() ? others.setting : setting + " or " + others.setting, all);
  }

  public Optional<Path> trustStore() {
    if ("*ANY".equalsIgnoreCase(values.get(TRUST_STORE))) {
      throw new SettingException(
          setting,
          "has tls truststore=*ANY, but certificates are always verified. Name a file that holds the system's CA.");
    }
    return Optional.ofNullable(values.get(TRUST_STORE)).map(Path::of);
  }

  public char @Nullable [] trustStorePassword() {
    String password = values.get(TRUST_STORE_PASSWORD);
    return password == null ? null : password.toCharArray();
  }

  public boolean checksHostName() {
    return !"false".equalsIgnoreCase(values.get(VERIFY_HOST_NAME));
  }

  Optional<String> access() {
    return Optional.ofNullable(values.get("access"));
  }

  public boolean secure() {
    return "true".equalsIgnoreCase(values.get("secure"));
  }

  /** Null unless one is named. One that is no number is refused by {@link #attributes}. */
  @Nullable Integer port() {
    int port = NumberUtils.toInt(values.get("portnumber"));
    return port > 0 ? port : null;
  }

  /** The first library that {@code libraries} names. */
  Optional<String> firstLibrary() {
    return Arrays.stream(values.getOrDefault("libraries", "").split("[,\\s]+"))
        .filter(name -> !name.isEmpty() && !name.startsWith("*"))
        .findFirst();
  }

  /**
   * The options, by the attribute names of a Liberty data source. Each is tried on the driver
   * first, since Liberty only warns of one that is wrong, and a mistyped {@code secure} must not
   * pass.
   */
  public Map<String, String> attributes(Path jt400) {
    Map<String, String> attributes = new LinkedHashMap<>();
    if (values.isEmpty()) {
      return attributes;
    }
    try (URLClassLoader driver = new URLClassLoader(new URL[] {jt400.toUri().toURL()})) {
      Class<?> type = driver.loadClass("com.ibm.as400.access.AS400JDBCDataSource");
      Object dataSource = type.getConstructor().newInstance();
      values.forEach(
          (key, value) -> {
            if (!FOR_LIBERTY.contains(key)) {
              attributes.put(attribute(dataSource, key, value), value);
            }
          });
      return attributes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot load jt400 from " + jt400, e);
    }
  }

  private String attribute(Object dataSource, String key, String value) {
    List<Method> setters =
        Arrays.stream(dataSource.getClass().getMethods())
            .filter(m -> m.getName().equalsIgnoreCase("set" + key) && m.getParameterCount() == 1)
            .toList();
    if (setters.isEmpty()) {
      throw new SettingException(setting, "holds \"" + key + "\", which is no jt400 property.");
    }
    for (Method setter : setters) {
      if (accepts(dataSource, setter, value)) {
        return LIBERTY_SPELLINGS.getOrDefault(
            key, StringUtils.uncapitalize(setter.getName().substring(3)));
      }
    }
    throw new SettingException(setting, "has a value for \"" + key + "\" that jt400 refuses.");
  }

  private static boolean accepts(Object dataSource, Method setter, String value) {
    Class<?> type = setter.getParameterTypes()[0];
    try {
      if (type == boolean.class) {
        return value.matches("(?i)true|false");
      }
      setter.invoke(dataSource, type == int.class ? (Object) Integer.valueOf(value) : value);
      return true;
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      return false;
    }
  }

  @Override
  public String toString() {
    return values.keySet().toString();
  }
}
