package io.db2imcp.web;

import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.access.Policy;
import io.db2imcp.access.RunAs;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.config.Endpoints;
import io.db2imcp.config.PrivateAccess;
import io.db2imcp.config.Settings;
import io.db2imcp.export.Exports;
import io.db2imcp.monitoring.Monitor;
import jakarta.inject.Inject;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Every request passes here, so that a new route is closed until it is listed as open. A security
 * constraint would not do: Liberty's own challenge lacks the address of our metadata.
 */
@WebFilter(urlPatterns = "/*", asyncSupported = true)
public class AuthFilter extends HttpFilter {
  private static final long serialVersionUID = 1L;

  private final transient AuditLog audit;
  private final transient Monitor monitor;
  private final transient Definitions.Current definitions;
  private final boolean forCommand;
  private final transient BrowserChecks browserChecks;
  private final transient Authenticator authenticator;
  private final transient Optional<PrivateAccess> privateAccess;
  private final transient Set<String> openRoutes;

  @Inject
  AuthFilter(
      Settings settings,
      AuditLog audit,
      Monitor monitor,
      Definitions.Current definitions,
      Authenticator authenticator) {
    this.authenticator = authenticator;
    this.audit = audit;
    this.monitor = monitor;
    this.definitions = definitions;
    forCommand = settings.isForCommand();
    browserChecks = new BrowserChecks(settings.http());
    privateAccess = settings.privateAccess();
    openRoutes =
        new HashSet<>(
            Set.of(Healthz.PATH, ResourceMetadata.PATH, ConsoleServlet.PAGE, ConsoleServlet.FILES));
    openRoutes.add(ConsoleSignIn.PATH);
    openRoutes.addAll(SignInServlet.paths(settings.http()));
    if (!DownloadServlet.requiresOwner(settings)) {
      openRoutes.add(Exports.PATH);
    }
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    response.setHeader("X-Content-Type-Options", "nosniff");
    try {
      // A probe names the instance by its address, which no list of hosts can hold.
      if (!request.getServletPath().equals(Healthz.PATH)) {
        browserChecks.check(request, response);
      }
      if (request.getMethod().equals("OPTIONS")) {
        BrowserChecks.answerPreflight(response);
        return;
      }
      if (!openRoutes.contains(route(request))) {
        Caller caller = authenticate(request, response);
        request.setAttribute(Caller.ATTRIBUTE, caller);
        request.setAttribute(
            Endpoints.BASE_URL_ATTRIBUTE, PublicUrl.of(request, browserChecks.settings()));
        if (!forCommand) {
          requireRole(caller, definitions.get());
        }
      }
    } catch (HttpRefusal refusal) {
      audit.record(refusal.forAudit(request));
      refusal.send(response);
      monitor.requestRefused(response.getStatus());
      return;
    }
    // Liberty marks any bearer token that is not its kind with 401, yet lets the request through.
    response.setStatus(200);
    chain.doFilter(request, response);
  }

  private static void requireRole(Caller caller, Definitions inForce) throws HttpRefusal {
    if (inForce.grantOf(caller).givesNothing()) {
      if (caller.signIn() != null) {
        throw HttpRefusal.forbidden(
            "You are signed in, but none of your group profiles has a role on this server.");
      }
      String claim = inForce.policy().orElseThrow().groupsClaim();
      throw HttpRefusal.forbidden(
          caller.claims().values(claim).isEmpty()
              ? "You are signed in, but your token lists no groups in the claim \"%s\", so you have no role. The administrator should check the identity provider's mapper, and MCP_AUTH_GROUPS_CLAIM."
                  .formatted(claim)
              : "You are signed in, but none of your groups has a role on this server.");
    }
    RunAs runAs = inForce.policy().map(Policy::runAs).orElse(null);
    if (runAs != null && caller.signIn() == null && runAs.profileOf(caller.claims()).isEmpty()) {
      throw HttpRefusal.forbidden(runAs.refusal());
    }
  }

  /** The context root has an empty servlet path, and so may a path that no servlet takes. */
  private static String route(HttpServletRequest request) {
    String path = request.getServletPath();
    return path.isEmpty() ? Objects.requireNonNullElse(request.getPathInfo(), "/") : path;
  }

  private Caller authenticate(HttpServletRequest request, HttpServletResponse response)
      throws HttpRefusal, IOException, ServletException {
    if (privateAccess.isPresent()
        && TokenAuthenticator.matches(
            request.getHeader(PrivateAccess.HEADER), privateAccess.get().token())) {
      String identity = privateAccess.get().identity();
      return new Caller(identity, identity);
    }
    return authenticator.authenticate(request, response);
  }
}
