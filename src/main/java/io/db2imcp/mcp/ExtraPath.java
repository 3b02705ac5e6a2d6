package io.db2imcp.mcp;

import io.db2imcp.config.Settings;
import jakarta.inject.Inject;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/** Serves {@code /mcp} at the path that MCP_HTTP_ENDPOINT_PATH names, too. */
@WebListener
public class ExtraPath implements ServletContextListener {
  private final Settings settings;

  @Inject
  ExtraPath(Settings settings) {
    this.settings = settings;
  }

  @Override
  public void contextInitialized(ServletContextEvent event) {
    event
        .getServletContext()
        .getServletRegistration(McpServlet.class.getName())
        .addMapping(settings.http().endpointPath());
  }
}
