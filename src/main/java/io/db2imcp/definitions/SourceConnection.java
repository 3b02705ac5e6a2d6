package io.db2imcp.definitions;

import io.db2imcp.business.IbmSource;
import io.db2imcp.definitions.yaml.YamlNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that an IBM-format file says of a source, from which the launcher can make a DataSource. A
 * variable that is not set is still there as {@code ${NAME}}. The {@code port} is Mapepire's, and
 * is not kept.
 *
 * @param jdbcOptions jt400 properties; a list is joined by commas
 * @param ignoreUnauthorized whether to skip TLS checks; null if the file does not say
 */
public record SourceConnection(
    IbmSource source,
    String user,
    String password,
    Map<String, String> jdbcOptions,
    @Nullable Boolean ignoreUnauthorized) {

  static SourceConnection read(YamlNode node) {
    Map<String, String> options = new LinkedHashMap<>();
    for (YamlNode option : node.entries("jdbc-options")) {
      String value = option.isList() ? YamlNode.joined(option.items()) : option.string();
      options.put(option.key(), value);
    }
    return new SourceConnection(
        new IbmSource(node.key(), node.require("host").text(), node.origin()),
        node.require("user").text(),
        node.require("password").string(),
        Collections.unmodifiableMap(options),
        node.optional("ignore-unauthorized", YamlNode::flag));
  }

  /** Whether the two are equal but for the file and line that define them. */
  boolean isLike(SourceConnection other) {
    return source.host().equals(other.source.host())
        && equals(
            new SourceConnection(
                source, other.user, other.password, other.jdbcOptions, other.ignoreUnauthorized));
  }

  /** Without the password, and without the options, which can hold one. */
  @Override
  public String toString() {
    return source.name() + " (" + user + "@" + source.host() + ")";
  }
}
