package io.db2imcp.launcher.connection;

import io.db2imcp.config.source.SettingException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * An operator's own Liberty data sources.
 *
 * @param hosts each system's {@code serverName} as written; empty if it has none
 */
public record SystemsXml(Path file, Map<String, String> hosts) {
  static final String SETTING = "DB2I_SYSTEMS_XML";
  public static final String TOOLBOX = "properties.db2.i.toolbox";
  private static final String PREFIX = "jdbc/db2i/";

  static SystemsXml read(Path file) {
    Map<String, String> hosts = new HashMap<>();
    NodeList dataSources = parse(file).getElementsByTagName("dataSource");
    for (int i = 0; i < dataSources.getLength(); i++) {
      Element dataSource = (Element) dataSources.item(i);
      String name = dataSource.getAttribute("jndiName");
      if (name.startsWith(PREFIX)) {
        Element toolbox = (Element) dataSource.getElementsByTagName(TOOLBOX).item(0);
        hosts.put(
            name.substring(PREFIX.length()),
            toolbox == null ? "" : toolbox.getAttribute("serverName"));
      }
    }
    return new SystemsXml(file.toAbsolutePath(), hosts);
  }

  private static Element parse(Path file) {
    try {
      var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      return parser.parse(file.toFile()).getDocumentElement();
    } catch (IOException | SAXException | ParserConfigurationException e) {
      throw new SettingException(SETTING, "names " + file + ", which cannot be read: " + e);
    }
  }
}
