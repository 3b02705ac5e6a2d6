package io.db2imcp.web;

import io.db2imcp.config.Settings;
import io.db2imcp.ui.UiFiles;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Serves the console's page and files. They are the same for everyone and hold no data, so they
 * need no token. Every address in them is relative, to suit any context root or proxy.
 */
@WebServlet({"", ConsoleServlet.FILES + "/*"})
public class ConsoleServlet extends HttpServlet {
  static final String PAGE = "/";
  static final String FILES = "/ui";

  private static final long serialVersionUID = 1L;
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'%s;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";
  private static final Map<String, String> TYPES =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  private final transient Settings settings;
  private final String policy;

  @Inject
  ConsoleServlet(Settings settings) {
    this.settings = settings;
    policy = POLICY.formatted(ConsoleSignIn.providerOrigin(settings));
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (!settings.ui().console()) {
      send(response, 404, "text/plain", "The console is switched off (DB2I_CONSOLE).");
    } else if (request.getServletPath().equals(FILES)) {
      file(request, response);
    } else {
      page(request, response);
    }
  }

  private void page(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String root = request.getServletContext().getContextPath();
    if (!request.getRequestURI().endsWith("/")) {
      // Relative addresses need the slash. sendRedirect would name this server, not its proxy.
      response.setStatus(302);
      response.setHeader("Location", root.substring(root.lastIndexOf('/') + 1) + "/");
      return;
    }
    send(response, 200, "text/html", UiFiles.read("console/index.html"));
  }

  private void file(HttpServletRequest request, HttpServletResponse response) throws IOException {
    String path = Objects.requireNonNullElse(request.getPathInfo(), "/").substring(1);
    String type = TYPES.get(path.substring(path.lastIndexOf('.') + 1));
    Optional<String> text = UiFiles.find(path);
    if (type == null || text.isEmpty()) {
      send(response, 404, "text/plain", "The console has no such file.");
      return;
    }
    String version = '"' + DigestUtils.sha256Hex(text.get()) + '"';
    response.setHeader("ETag", version);
    if (version.equals(request.getHeader("If-None-Match"))) {
      response.setStatus(304);
    } else {
      send(response, 200, type, text.get());
    }
  }

  private void send(HttpServletResponse response, int status, String type, String text)
      throws IOException {
    response.setStatus(status);
    response.setContentType(type + ";charset=UTF-8");
    response.setHeader("Content-Security-Policy", policy);
    response.setHeader("Referrer-Policy", "same-origin");
    response.setHeader("Cache-Control", "no-cache");
    response.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
  }
}
