package io.db2imcp.config;

import io.db2imcp.config.source.SettingSource;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the launcher tells the application of a data source that it has made. JDBC hides all of it.
 *
 * @param port the database server's, if the JDBC options name it; otherwise the port mapper does
 * @param passwordFile null unless the password is in a file that can be read again
 * @param sharedProfile false if the data source has no user, so that every caller must bring one
 */
public record ConnectionDetails(
    String host,
    boolean tls,
    @Nullable Integer port,
    String user,
    @Nullable Path passwordFile,
    boolean sharedProfile) {
  /** Empty for a data source of the operator's own. */
  public static Optional<ConnectionDetails> read(SettingSource source, String system) {
    String own = SystemSettings.prefix(system);
    return source
        .text(own + "tls")
        .map(
            tls ->
                new ConnectionDetails(
                    source.text(own + "host").orElse(""),
                    Boolean.parseBoolean(tls),
                    source.text(own + "port").map(Integer::valueOf).orElse(null),
                    source.text(own + "user").orElse(""),
                    source.text(own + "password-file").map(Path::of).orElse(null),
                    source.flag(own + "shared-profile", true)));
  }

  /** The settings from which {@link #read} gives these details back. */
  public Map<String, String> asSettings(String system) {
    String own = SystemSettings.prefix(system);
    Map<String, String> settings = new HashMap<>();
    settings.put(own + "host", host);
    settings.put(own + "tls", String.valueOf(tls));
    if (!sharedProfile) {
      settings.put(own + "shared-profile", "false");
    }
    if (port != null) {
      settings.put(own + "port", port.toString());
    }
    if (passwordFile != null) {
      settings.put(own + "user", user);
      settings.put(own + "password-file", passwordFile.toString());
    }
    return settings;
  }
}
