package io.db2imcp.export;

import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.Settings;
import io.db2imcp.failure.Failure;
import io.db2imcp.guard.statement.SubmittedSql;
import io.db2imcp.query.Queries;
import io.db2imcp.query.QueryLimits;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.session.Session;
import io.db2imcp.systems.execution.Timeout;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Logger;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Makes exports, and finds them again by their links. Thread-safe. */
@Singleton
public class Exports {
  /** The route of downloads, under the application's address. */
  public static final String PATH = "/exports";

  private static final Logger LOG = Logger.getLogger(Exports.class.getName());

  /** A finished export. */
  public record Finished(LinkId id, Path file, Export export, Contents contents) {}

  private final Queries queries;
  private final int maxLobLength;
  private final @Nullable ExportStore store;
  private final Clock clock = Clock.systemUTC();

  @Inject
  Exports(Settings settings, Queries queries, Scheduler scheduler) {
    this.queries = queries;
    maxLobLength = settings.query().maxLobLength();
    store = settings.export().map(limits -> new ExportStore(limits, clock)).orElse(null);
    if (store != null) {
      store.sweep();
      scheduler.every(ExportStore.SWEEP_INTERVAL, store::sweep);
    }
  }

  /**
   * Runs the statement into a new file.
   *
   * @throws Failure having left nothing on the disk
   */
  public Finished make(Session session, SubmittedSql sql, ExportRequest request) {
    ExportSettings limits = store().settings();
    String name = request.format().fileName(request.fileName(), clock.instant());
    try (ExportStore.Pending pending = store().begin()) {
      Contents contents;
      // Opened on this thread, so that it is closed even if the statement's thread is stuck.
      try (OutputStream file = pending.create(name)) {
        FileSink sink = new FileSink(request, file, limits.maxBytes());
        contents =
            sink.finish(
                queries.stream(
                    session, sql, queryLimits(request, session), request.conversion().apply(sink)));
      }
      Export export =
          new Export(
              name,
              request.format(),
              Files.size(pending.file(name)),
              contents.outcome().rowCount(),
              Export.Owner.of(session.caller()),
              session.facts().system(),
              session.facts().columns(),
              clock.instant().plus(limits.lifetime()).truncatedTo(ChronoUnit.SECONDS),
              limits.maxDownloads());
      pending.publish(export);
      return new Finished(pending.id(), pending.file(name), export, contents);
    } catch (IOException | UncheckedIOException e) {
      throw notWritten(e);
    }
  }

  private QueryLimits queryLimits(ExportRequest request, Session session) {
    ExportSettings limits = store().settings();
    Duration timeout = limits.timeout();
    int cap = Math.min(limits.maxRows(), request.format().maxRows());
    return new QueryLimits(
        Math.min(cap, Objects.requireNonNullElse(request.maxRows(), cap)),
        timeout == null
            ? Timeout.ofQueries(session.settings())
            : new Timeout(timeout, ExportSettings.TIMEOUT),
        maxLobLength);
  }

  /** The cause may name paths of the server, which are not the caller's business. */
  private static Failure notWritten(Exception e) {
    LOG.severe("An export could not be written to EXPORT_DIR: " + ExceptionUtils.getRootCause(e));
    return new Failure(
        Failure.Kind.OTHER,
        "The file could not be written: the server's export folder is full or cannot be reached."
            + " Nothing was kept. The server's log has the details.");
  }

  /** Empty if the link is unknown, expired or spent, or exports are off. */
  public Optional<Download> find(LinkId id) throws IOException {
    return store == null ? Optional.empty() : store.find(id);
  }

  /** Deletes an export whose link will never reach its caller. */
  public void discard(LinkId id) {
    store().delete(id);
  }

  private ExportStore store() {
    return Objects.requireNonNull(store, "exports are off");
  }
}
