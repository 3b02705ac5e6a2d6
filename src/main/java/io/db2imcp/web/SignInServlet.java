package io.db2imcp.web;

import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import io.db2imcp.config.HttpSettings;
import io.db2imcp.config.Settings;
import io.db2imcp.config.TrustedProxies;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.web.signin.SignInRequest;
import io.db2imcp.web.signin.SignInRoutes;
import jakarta.inject.Inject;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.annotation.WebListener;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Carries requests to the {@link SignInRoutes}, on threads of ours, since a host may be slow. */
final class SignInServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = Logger.getLogger(SignInServlet.class.getName());
  private static final int MAX_IN_PROGRESS = 500;

  /** Maps the servlet at the start, because its paths depend on a setting. */
  @WebListener
  public static class Registration implements ServletContextListener {
    private final SignInServlet servlet;

    @Inject
    Registration(Settings settings, PasswordSignIn signIn, Scheduler scheduler) {
      servlet = new SignInServlet(settings.http(), signIn, scheduler);
    }

    @Override
    public void contextInitialized(ServletContextEvent event) {
      ServletRegistration.Dynamic registration =
          event.getServletContext().addServlet(SignInServlet.class.getName(), servlet);
      registration.setAsyncSupported(true);
      registration.addMapping(paths(servlet.http).toArray(String[]::new));
    }
  }

  private final transient HttpSettings http;
  private final transient PasswordSignIn signIn;
  private final transient Scheduler scheduler;
  private final Semaphore room = new Semaphore(MAX_IN_PROGRESS);

  private SignInServlet(HttpSettings http, PasswordSignIn signIn, Scheduler scheduler) {
    this.http = http;
    this.signIn = signIn;
    this.scheduler = scheduler;
  }

  /** In a mode without sign-in, MCP_HTTP_ENDPOINT_PATH may have taken one of them. */
  static List<String> paths(HttpSettings http) {
    return SignInRoutes.PATHS.stream().filter(path -> !path.equals(http.endpointPath())).toList();
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    PasswordSignIn.Parts parts = signIn.parts().orElse(null);
    if (parts == null) {
      send(SignInRoutes.notFound(request.getServletPath()), response);
      return;
    }
    SignInRequest asked = read(request, parts.signIns().settings().trustedProxies());
    if (!room.tryAcquire()) {
      send(parts.routes().busy(asked), response);
      return;
    }
    AsyncContext async = request.startAsync();
    async.setTimeout(0); // Each wait on the way has a limit of its own.
    scheduler
        .supply(() -> parts.routes().answer(asked))
        .whenComplete((answer, fault) -> room.release())
        .exceptionally(
            fault -> {
              LOG.log(Level.SEVERE, "A request to " + asked.path() + " failed", fault);
              return new HTTPResponse(500);
            })
        .thenAccept(answer -> finish(answer, response, async));
  }

  private SignInRequest read(HttpServletRequest request, TrustedProxies trustedProxies)
      throws IOException {
    Map<String, String> headers = new HashMap<>();
    for (String name : Collections.list(request.getHeaderNames())) {
      headers.put(name.toLowerCase(Locale.ROOT), request.getHeader(name));
    }
    byte[] body = request.getInputStream().readNBytes(SignInRequest.MAX_BODY + 1);
    return new SignInRequest(
        request.getMethod(),
        request.getServletPath(),
        Objects.requireNonNullElse(request.getQueryString(), ""),
        headers,
        new String(body, StandardCharsets.UTF_8),
        PublicUrl.of(request, http),
        Peer.address(request, trustedProxies),
        Peer.isEncrypted(request, http));
  }

  private static void finish(
      HTTPResponse answer, HttpServletResponse response, AsyncContext async) {
    try {
      send(answer, response);
    } catch (IOException gone) {
      LOG.fine("A client left before the answer to its sign-in.");
    } finally {
      async.complete();
    }
  }

  private static void send(HTTPResponse answer, HttpServletResponse response) throws IOException {
    response.setStatus(answer.getStatusCode());
    answer.getHeaderMap().forEach((name, values) -> response.setHeader(name, values.get(0)));
    response.setHeader("Cache-Control", "no-store");
    String body = Objects.requireNonNullElse(answer.getBody(), "");
    response.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
  }
}
