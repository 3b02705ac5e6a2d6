package io.db2imcp.web;

import io.db2imcp.access.Caller;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.audit.Client;
import io.db2imcp.audit.DownloadEvent;
import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.Settings;
import io.db2imcp.export.Download;
import io.db2imcp.export.Export;
import io.db2imcp.export.Exports;
import io.db2imcp.export.Format;
import io.db2imcp.export.LinkId;
import io.db2imcp.failure.Failure;
import io.db2imcp.limit.Allowances;
import io.db2imcp.monitoring.Monitor;
import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hands out exports. The link is the proof of right, unless EXPORT_REQUIRE_OWNER asks for more. */
@WebServlet(Exports.PATH + "/*")
public class DownloadServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;
  private static final int REQUESTS_A_MINUTE = 30;
  private static final int MAX_COUNTED = 100_000;
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private final transient Exports exports;
  private final transient AuditLog audit;
  private final transient Monitor monitor;
  private final boolean requireOwner;
  private final transient Allowances requests =
      new Allowances(REQUESTS_A_MINUTE, MINUTE, MAX_COUNTED);

  @Inject
  DownloadServlet(Exports exports, AuditLog audit, Monitor monitor, Settings settings) {
    this.monitor = monitor;
    this.exports = exports;
    this.audit = audit;
    requireOwner = requiresOwner(settings);
  }

  static boolean requiresOwner(Settings settings) {
    return settings.export().filter(ExportSettings::requireOwner).isPresent();
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    monitor.showPathAs(request.getContextPath() + Exports.PATH);
    super.service(request, response);
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    serve(request, response, true);
  }

  /** Link previews ask this way, so it does not count as a download. */
  @Override
  protected void doHead(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    serve(request, response, false);
  }

  private void serve(HttpServletRequest request, HttpServletResponse response, boolean withContent)
      throws IOException {
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("Referrer-Policy", "no-referrer");
    response.setHeader("Content-Security-Policy", "sandbox; default-src 'none'");
    response.setHeader("X-Robots-Tag", "noindex");
    String address = request.getRemoteAddr();
    LinkId id = new LinkId(Objects.requireNonNullElse(request.getPathInfo(), "/").substring(1));
    try (Download download = exports.find(id).orElse(null)) {
      boolean good = download != null && mayHave(request, download.export());
      // Behind a proxy all callers have one address, so a good link has an allowance of its own.
      if (requests.spend(good ? id.secret() : address).isPresent()) {
        response.setHeader("Retry-After", String.valueOf(MINUTE.toSeconds()));
        explain(response, 429, "Too many requests for downloads. Try again in a minute.");
      } else if (download == null || !good || (withContent && !download.claim())) {
        if (withContent) {
          audit.record(DownloadEvent.notFound(id.toString(), address, client(request)));
        }
        explain(
            response,
            404,
            "This link is unknown, has expired or has been used up. Ask for a new export.");
      } else if (withContent) {
        send(download, id, request, response);
      } else {
        describe(download.export(), response);
      }
    } catch (Failure unrecorded) {
      explain(response, 503, unrecorded.getMessage());
    }
  }

  private boolean mayHave(HttpServletRequest request, Export export) {
    return !requireOwner
        || (request.getAttribute(Caller.ATTRIBUTE) instanceof Caller caller
            && caller.key().equals(export.owner().key()));
  }

  /** The record comes first, so that no byte leaves without one. */
  private void send(
      Download download, LinkId id, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Export export = download.export();
    try {
      audit.record(event(id, export, request, "success"));
    } catch (Failure unrecorded) {
      download.giveBack();
      throw unrecorded;
    }
    describe(export, response);
    try {
      download.sendTo(response.getOutputStream());
    } catch (IOException brokenOff) {
      audit.record(event(id, export, request, "error"));
    }
  }

  private static @Nullable Client client(HttpServletRequest request) {
    return Client.ofUserAgent(request.getHeader("User-Agent"));
  }

  private static DownloadEvent event(
      LinkId id, Export export, HttpServletRequest request, String outcome) {
    return new DownloadEvent(
        id.toString(),
        export.owner().identity(),
        export.owner().subject(),
        export.owner().clientId(),
        export.system(),
        export.owner().profile(),
        export.columns(),
        request.getRemoteAddr(),
        client(request),
        outcome,
        export.bytes(),
        export.rowCount());
  }

  private static void describe(Export export, HttpServletResponse response) {
    response.setContentType(
        export.format().mediaType() + (export.format() == Format.CSV ? "; charset=utf-8" : ""));
    response.setContentLengthLong(export.bytes());
    response.setHeader("Content-Disposition", "attachment; filename=\"" + export.fileName() + '"');
  }

  /** In plain words: whoever follows a link reads this in a browser. */
  private static void explain(HttpServletResponse response, int status, String message)
      throws IOException {
    response.setStatus(status);
    response.setContentType("text/plain; charset=utf-8");
    response.getOutputStream().write((message + "\n").getBytes(StandardCharsets.UTF_8));
  }
}
