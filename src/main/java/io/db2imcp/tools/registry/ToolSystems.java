package io.db2imcp.tools.registry;

import io.db2imcp.business.Business;
import io.db2imcp.business.BusinessTool;
import io.db2imcp.business.Db2iOptions;
import io.db2imcp.business.IbmOptions;
import io.db2imcp.business.IbmSource;
import io.db2imcp.config.Settings;
import io.db2imcp.config.SystemSettings;
import io.db2imcp.session.Sessions;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;

/** Finds the system that a tool from YAML is tied to. */
@Dependent
public record ToolSystems(Sessions sessions, Settings settings) {
  @Inject
  public ToolSystems {}

  /**
   * @return empty if the caller chooses, or if no file defines the tool's source
   * @throws io.db2imcp.config.source.SettingException if there is no such system
   */
  public Optional<String> of(BusinessTool tool, Business business) {
    if (tool.options() instanceof IbmOptions ibm) {
      return business.sources().stream()
          .filter(source -> source.name().equals(ibm.source()))
          .findFirst()
          .map(this::of);
    }
    String pinned = ((Db2iOptions) tool.options()).system();
    if (pinned != null && !sessions.systems().contains(pinned)) {
      throw tool.origin().error(tool.name() + " names the system " + pinned + ". " + choices());
    }
    return Optional.ofNullable(pinned);
  }

  /** By name, else by host. */
  private String of(IbmSource source) {
    List<String> names = sessions.systems();
    if (names.contains(source.name())) {
      return source.name();
    }
    if (source.meansDefaultSystem()) {
      return names.get(0);
    }
    return names.stream()
        .filter(name -> host(name).filter(source.host()::equalsIgnoreCase).isPresent())
        .findFirst()
        .orElseThrow(
            () ->
                source
                    .origin()
                    .error(
                        "No system is named %s or has the host %s (db2i.system.NAME.host). %s"
                            .formatted(source.name(), source.host(), choices())));
  }

  private Optional<String> host(String system) {
    return settings.source().text(SystemSettings.prefix(system) + "host");
  }

  private String choices() {
    return "The systems are: " + String.join(", ", sessions.systems()) + ".";
  }
}
