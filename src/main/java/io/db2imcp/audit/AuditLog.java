package io.db2imcp.audit;

import io.db2imcp.config.AuditSettings;
import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.failure.Failure;
import io.db2imcp.scheduling.Scheduler;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Appends the trail's records, each chained by hash to the one before, and handed to the operating
 * system whole. Thread-safe.
 */
@Singleton
public class AuditLog {
  private static final Logger LOG = Logger.getLogger(AuditLog.class.getName());

  private static final Duration RETRY = Duration.ofSeconds(2);

  private record Suppressed(String event, long count) {}

  private final AuditSettings settings;
  private final RecordEncoder encoder;
  private final Trail trail;
  private final AnonymousRecordLimit anonymousLimit = new AnonymousRecordLimit();

  /** Guarded by {@link #trail}. */
  private boolean closed;

  /** Why the last record could not be written; null if it was. */
  private volatile @Nullable String fault;

  @Inject
  public AuditLog(Settings all, Scheduler scheduler) {
    settings = all.audit();
    encoder = new RecordEncoder(settings.build());
    trail = open(settings, encoder);
    scheduler.every(AnonymousRecordLimit.WINDOW, this::noteSuppressed);
    scheduler.every(RETRY, this::resume);
  }

  private static Trail open(AuditSettings settings, RecordEncoder encoder) {
    Hasher hasher = Hasher.of(settings.key());
    Path file = settings.file();
    try {
      if (file == null) {
        // Not System.err, which Liberty prefixes and copies into its own log.
        return new Trail.Stream(new FileOutputStream(FileDescriptor.err), hasher);
      }
      if (isStream(file)) {
        return new Trail.Stream(new FileOutputStream(file.toFile(), true), hasher);
      }
      return TrailFile.claim(
          Files.exists(file) ? file.toRealPath() : file, settings.maxBytes(), hasher, encoder);
    } catch (IOException e) {
      throw new SettingException("MCP_AUDIT_LOG", "cannot be written: " + e.getMessage());
    }
  }

  /**
   * Whether this is a pipe or a device, which is only written to, with no lock beside it and no
   * rotation.
   */
  public static boolean isStream(Path file) {
    // /dev/stdout may stand for a regular file, which is still not ours to lock and rename.
    return (file.getParent() != null && file.getParent().toString().matches("/dev(/fd)?|/proc/.*"))
        || (Files.exists(file) && !Files.isRegularFile(file));
  }

  /**
   * @throws Failure if the record cannot be written, so that no answer leaves without it
   */
  public void record(AuditedCall call) {
    require(CallLine.of(call, settings));
  }

  /**
   * @throws Failure if the record cannot be written
   */
  public void record(DownloadEvent download) {
    // Anyone can ask for a file that does not exist, so those records are limited.
    if (download.identity() != null || anonymousLimit.admits(download.ip())) {
      require(download);
    }
  }

  /** The request is refused whether or not this can be written. */
  public void record(RefusedRequest refused) {
    // Signed-in callers have shares of their own, since behind a proxy everybody has one address.
    if (anonymousLimit.admits(Objects.requireNonNullElse(refused.identity(), refused.ip()))) {
      append(encoder.of(refused));
    }
  }

  /** Returns whether the record was written. Anyone can fail to sign in, so those are limited. */
  public boolean record(SignInEvent event) {
    boolean failed = event.outcome() != null && !event.outcome().equals(SignInEvent.SUCCESS);
    return (!failed || anonymousLimit.admits(String.valueOf(event.ip())))
        && append(encoder.of(event));
  }

  /** Returns whether the record was written. */
  public boolean record(DefinitionsLoaded load) {
    return append(encoder.of(load));
  }

  private void require(Record fields) {
    if (!append(encoder.of(fields))) {
      throw new Failure(
          Failure.Kind.OTHER,
          "The call could not be written to the audit log, so its answer is withheld. Tell the"
              + " server's administrator.");
    }
  }

  private boolean append(String body) {
    if (!settings.enabled()) {
      return true;
    }
    synchronized (trail) {
      if (closed) {
        return false;
      }
      try {
        trail.append(body);
        fault = null;
      } catch (IOException e) {
        if (fault == null) {
          LOG.severe(
              "Calls fail until the audit log (MCP_AUDIT_LOG) can be written again: "
                  + e.getMessage());
        }
        fault = String.valueOf(e.getMessage());
      }
      return fault == null;
    }
  }

  /** Why calls fail for want of a record, in the operating system's words and without any path. */
  public Optional<String> fault() {
    return Optional.ofNullable(fault)
        .map(text -> text.replaceAll("\\S*[/\\\\]\\S*[/\\\\]\\S*", "...").strip());
  }

  /**
   * An instance that is not ready gets no calls, so none would show that the disk has room again.
   */
  private void resume() {
    String cause = fault;
    if (cause != null) {
      append(encoder.event("resumed", cause));
    }
  }

  private void noteSuppressed() {
    long count = anonymousLimit.nextWindow();
    if (count > 0) {
      append(encoder.of(new Suppressed("suppressed", count)));
    }
  }

  @PreDestroy
  void close() {

    synchronized (trail) {
      noteSuppressed();
      append(encoder.event("shutdown", "application stopped"));
      closed = true;
      try {
        trail.close();
      } catch (IOException e) {
        LOG.warning("The audit log could not be closed: " + e.getMessage());
      }
    }
  }
}
