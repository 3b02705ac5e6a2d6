package io.db2imcp.config;

import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.SettingSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every setting of the application. Reading them checks them. */
public record Settings(
    HttpSettings http,
    AuthSettings auth,
    Optional<PrivateAccess> privateAccess,
    Endpoints endpoints,
    QuerySettings query,
    ToolSettings tools,
    DefinitionSettings definitions,
    IbmSettings ibm,
    RateLimitSettings rateLimit,
    UiSettings ui,
    AuditSettings audit,
    Optional<ExportSettings> export,
    SettingSource source) {

  /** The launcher sets this, to say that it has dealt with the settings that only it reads. */
  public static final String LAUNCHED = "db2i.launched";

  /**
   * @throws SettingException naming the first setting that is wrong
   */
  public static Settings read(SettingSource source) {
    UnsupportedSettings.refuseRestricting(source);
    SystemSettings.read(source, SystemSettings.DEFAULT_SYSTEM);
    HttpSettings http = HttpSettings.read(source);
    AuthSettings auth = AuthSettings.read(source, http);
    PolicySettings.requireTokens(source, auth);
    return new Settings(
        http,
        auth,
        PrivateAccess.read(source),
        Endpoints.read(source),
        QuerySettings.read(source),
        ToolSettings.read(source),
        DefinitionSettings.read(source),
        IbmSettings.read(source),
        RateLimitSettings.read(source),
        UiSettings.read(source),
        AuditSettings.read(source),
        ExportSettings.read(source),
        source);
  }

  /** Whether this server was started by a command, and serves nobody else. */
  public boolean isForCommand() {
    return privateAccess.filter(access -> access.mode().isCommand()).isPresent();
  }

  /** The tools at a path; null if it is not served. */
  public @Nullable Vocabulary vocabularyAt(String path) {
    return isForCommand() && path.equals(Endpoints.COMMANDS)
        ? Vocabulary.COMMANDS
        : endpoints.byPath().get(path.equals(http.endpointPath()) ? Endpoints.MAIN : path);
  }

  public Optional<String> ignoredSettingsWarning() {
    return UnsupportedSettings.warning(source);
  }
}
