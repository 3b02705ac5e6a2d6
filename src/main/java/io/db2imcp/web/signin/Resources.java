package io.db2imcp.web.signin;

import io.db2imcp.config.Settings;
import java.net.URI;
import java.util.List;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Checks the {@code resource} for which a client wants a token (RFC 8707). */
record Resources(Settings settings) {
  static final String NOT_OURS = "The resource is not an endpoint of this server.";

  /** A query, such as {@code ?budget=40000}, does not make an endpoint another resource. */
  boolean areOurs(@Nullable List<URI> resources, String baseUrl) {
    return resources == null || resources.stream().allMatch(uri -> isOurs(uri, baseUrl));
  }

  private boolean isOurs(URI resource, String baseUrl) {
    String address = resource.toString().replaceFirst("/?(\\?.*)?$", "");
    if (!Strings.CI.startsWith(address, baseUrl)) {
      return false;
    }
    String path = address.substring(baseUrl.length());
    return path.isEmpty() || settings.vocabularyAt(path) != null;
  }
}
