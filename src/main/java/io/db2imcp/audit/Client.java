package io.db2imcp.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The program that made a call, in its own words: a name and version, or else a user agent. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Client(@Nullable String name, @Nullable String version, @Nullable String userAgent) {
  private static final int MAX_LENGTH = 200;

  public Client {
    name = StringUtils.left(name, MAX_LENGTH);
    version = StringUtils.left(version, MAX_LENGTH);
    userAgent = StringUtils.left(userAgent, MAX_LENGTH);
  }

  /** Null for a request without that header. */
  public static @Nullable Client ofUserAgent(@Nullable String userAgent) {
    return userAgent == null ? null : new Client(null, null, userAgent);
  }
}
