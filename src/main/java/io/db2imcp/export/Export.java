package io.db2imcp.export;

import io.db2imcp.access.Caller;
import io.db2imcp.audit.ColumnRead;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is kept beside a finished file, so that any instance can serve its link.
 *
 * @param columns the columns that its statement read, for the audit record of each download
 * @param downloads how many the link allowed when it was made
 */
public record Export(
    String fileName,
    Format format,
    long bytes,
    int rowCount,
    Owner owner,
    @Nullable String system,
    List<ColumnRead> columns,
    Instant expiresAt,
    int downloads) {

  /** Who made it: only as much of the caller as a download needs. */
  public record Owner(
      String identity,
      String key,
      @Nullable String subject,
      @Nullable String clientId,
      @Nullable String profile) {
    static Owner of(Caller caller) {
      return new Owner(
          caller.identity(),
          caller.key(),
          caller.subject(),
          caller.claims().clientId(),
          caller.signIn() == null ? null : caller.signIn().profile());
    }
  }
}
