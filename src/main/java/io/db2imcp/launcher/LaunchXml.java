package io.db2imcp.launcher;

import io.db2imcp.config.SystemSettings;
import io.db2imcp.config.source.StartException;
import io.db2imcp.launcher.connection.ConnectionSettings;
import io.db2imcp.launcher.connection.SystemsXml;
import io.db2imcp.launcher.tls.TlsStores;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;

/**
 * The part of Liberty's configuration that depends on the settings. Its passwords are encrypted.
 */
final class LaunchXml implements TlsStores.Xml {
  private static final Duration SOCKET_GRACE = Duration.ofSeconds(30);

  private final Installation installation;
  private final DocumentBuilder parser;
  private final Document document;
  private final PasswordCipher cipher;

  LaunchXml(Installation installation, PasswordCipher cipher) {
    this.cipher = cipher;
    this.installation = installation;
    try {
      parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
    document = parser.newDocument();
    document.appendChild(document.createElement("server"));
  }

  /**
   * @param file absolute, or else in the server's folder
   */
  void include(Path file) {
    add("include", Map.of("location", installation.server().resolve(file).toString()));
  }

  @Override
  public Element add(String tag, Map<String, String> attributes) {
    return add(document.getDocumentElement(), tag, attributes);
  }

  @Override
  public Element add(Element parent, String tag, Map<String, String> attributes) {
    Element element = document.createElement(tag);
    attributes.forEach(element::setAttribute);
    parent.appendChild(element);
    return element;
  }

  /**
   * Adds a copy of the data source in ibmi.xml.
   *
   * @param exportTimeout null where exports have none of their own
   */
  void addSystem(
      ConnectionSettings connection,
      SystemSettings settings,
      @Nullable Duration exportTimeout,
      boolean writes) {
    Document template = template();
    copy(template, "library"); // Liberty merges the copies, which have one id.
    Element dataSource = copy(template, "dataSource");
    dataSource.setAttribute("id", connection.system());
    dataSource.setAttribute("jndiName", "jdbc/db2i/" + connection.system());
    Element properties = (Element) dataSource.getElementsByTagName(SystemsXml.TOOLBOX).item(0);
    properties.setAttribute("serverName", connection.host());
    if (connection.signsOnAsJob()) {
      installation.requireNativeDriver();
    }
    if (connection.user().isEmpty()) {
      properties.removeAttribute("user");
      properties.removeAttribute("password");
    } else {
      properties.setAttribute("user", connection.user());
      properties.setAttribute("password", cipher.encrypt(connection.password()));
    }
    if (writes) {
      properties.setAttribute("access", "all");
    }
    Element pool = (Element) dataSource.getElementsByTagName("connectionManager").item(0);
    pool.setAttribute("maxPoolSize", String.valueOf(settings.concurrency().total()));
    pool.setAttribute("maxIdleTime", settings.idleStage().toSeconds() + "s");
    pool.setAttribute("reapTime", settings.idleStage().toSeconds() + "s");
    // The host is silent until a statement's first row, so the socket must outwait every timeout.
    List<Duration> timeouts =
        Stream.of(settings.queryTimeout(), exportTimeout).filter(Objects::nonNull).toList();
    long millis = Collections.max(timeouts).plus(SOCKET_GRACE).toMillis();
    properties.setAttribute("soTimeout", timeouts.contains(Duration.ZERO) ? "0" : "" + millis);
    if (settings.defaultLibrary() != null) {
      properties.setAttribute("libraries", settings.defaultLibrary());
    }
    for (var option : connection.options().attributes(installation.jt400()).entrySet()) {
      boolean secret = option.getKey().endsWith("Password");
      properties.setAttribute(
          option.getKey(), secret ? cipher.encrypt(option.getValue()) : option.getValue());
    }
  }

  private Document template() {
    Path file = installation.server().resolve("ibmi.xml");
    try {
      return parser.parse(file.toFile());
    } catch (SAXException | IOException e) {
      throw new StartException(file + " cannot be read: " + e.getMessage());
    }
  }

  private Element copy(Document template, String tag) {
    Element copy = (Element) document.importNode(template.getElementsByTagName(tag).item(0), true);
    document.getDocumentElement().appendChild(copy);
    return copy;
  }

  String text() {
    StringWriter text = new StringWriter();
    try {
      TransformerFactory.newInstance()
          .newTransformer()
          .transform(new DOMSource(document), new StreamResult(text));
    } catch (TransformerException e) {
      throw new IllegalStateException(e);
    }
    return text.toString();
  }
}
