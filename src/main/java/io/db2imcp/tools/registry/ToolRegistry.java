package io.db2imcp.tools.registry;

import io.db2imcp.access.Definitions;
import io.db2imcp.access.Policy;
import io.db2imcp.access.Role;
import io.db2imcp.config.Settings;
import io.db2imcp.query.Queries;
import io.db2imcp.scheduling.Uptime;
import io.db2imcp.session.Sessions;
import io.db2imcp.tools.DefinedTools;
import io.db2imcp.tools.Tool;
import io.db2imcp.tools.intercept.Gateway;
import io.db2imcp.tools.request.GrantedTools;
import io.db2imcp.tools.request.Request;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Every tool, built in or from YAML. A request gets its share through a {@link Dispatcher}. */
@Singleton
public class ToolRegistry implements Definitions.Check {
  private static final Logger LOG = Logger.getLogger(ToolRegistry.class.getName());

  private final Definitions.Current definitions;
  private final Settings settings;
  private final Sessions sessions;
  private final Queries queries;
  private final Gateway gateway;
  private final Uptime uptime;

  private final List<RegisteredTool<?, ?>> builtIn = new ArrayList<>();
  private final List<DefinedTools> makers = new ArrayList<>();
  private volatile @Nullable EnabledTools enabled;

  @Inject
  ToolRegistry(
      Instance<Tool<?, ?>> beans,
      Instance<DefinedTools> makerBeans,
      Definitions.Current definitions,
      Settings settings,
      Sessions sessions,
      Queries queries,
      Gateway gateway,
      Uptime uptime) {
    this.uptime = uptime;
    this.definitions = definitions;
    this.settings = settings;
    this.sessions = sessions;
    this.queries = queries;
    this.gateway = gateway;
    beans.forEach(tool -> builtIn.add(new RegisteredTool<>(tool)));
    builtIn.sort(Comparator.comparing(RegisteredTool::name));
    makerBeans.forEach(makers::add);
  }

  public Dispatcher dispatcherFor(Request request) {
    Definitions current = definitions.get();
    EnabledTools known = enabled;
    if (known == null || known.definitions() != current) {
      known = enable(current);
      enabled = known;
    }
    return new Dispatcher(
        new GrantedTools(request.timedBy(uptime), known, settings, sessions, queries),
        known,
        gateway);
  }

  /**
   * @throws io.db2imcp.config.source.SettingException if the tool selection or a role names what
   *     does not exist
   */
  @Override
  public void check(Definitions candidate) {
    EnabledTools checked = enable(candidate);
    for (Role role : candidate.policy().map(Policy::roles).orElse(List.of())) {
      role.systems().forEach(system -> system.requireAmong(sessions.systems(), "system"));
    }
    for (RegisteredTool<?, ?> own : builtIn) {
      if (own.tool().isOn(settings)
          && checked.tools(own.tool().vocabulary()).getOrDefault(own.name(), own) != own) {
        LOG.warning("The YAML tool " + own.name() + " replaces the built-in tool of that name.");
      }
    }
  }

  private EnabledTools enable(Definitions candidate) {
    List<RegisteredTool<?, ?>> all = new ArrayList<>(builtIn);
    for (DefinedTools maker : makers) {
      maker.of(candidate.business()).forEach(tool -> all.add(new RegisteredTool<>(tool)));
    }
    return EnabledTools.of(candidate, all, settings);
  }
}
