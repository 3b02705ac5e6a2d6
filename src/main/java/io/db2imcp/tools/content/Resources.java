package io.db2imcp.tools.content;

import io.db2imcp.tools.request.GrantedTools;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A family of MCP resources. Any CDI bean of this type is offered at its vocabulary's endpoints.
 */
public interface Resources extends ContentProvider {
  /**
   * A resource as it is listed.
   *
   * @param uri for a template, its URI template
   * @param meta written as its {@code _meta}
   */
  record Entry(
      String uri,
      String name,
      String description,
      String mimeType,
      @Nullable Map<String, Object> meta) {
    public Entry(String uri, String name, String description, String mimeType) {
      this(uri, name, description, mimeType, null);
    }
  }

  /**
   * A resource as it is read.
   *
   * @param asBlob whether the text is sent in base64
   */
  record Content(String mimeType, String text, @Nullable Map<String, Object> meta, boolean asBlob) {
    public Content(String mimeType, String text, @Nullable Map<String, Object> meta) {
      this(mimeType, text, meta, false);
    }

    public Content(String mimeType, String text) {
      this(mimeType, text, null);
    }
  }

  List<Entry> list(GrantedTools granted);

  default List<Entry> templates(GrantedTools granted) {
    return List.of();
  }

  /**
   * Work that reads a system or the definitions belongs inside {@code Gateway.read}.
   *
   * @return empty if the URI is not one of this family's, or not offered to this caller
   * @throws io.db2imcp.failure.Failure if it is, and cannot be read
   */
  Optional<Content> read(String uri, GrantedTools granted);

  /** What a resource says when a budget has cut it. */
  default String howToGetTheRest() {
    return "Read a smaller resource, or raise the budget.";
  }

  /**
   * A name as one segment of a resource's URI. The JDK's codec is for forms, where + stands for a
   * blank.
   */
  static String segment(String name) {
    return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
