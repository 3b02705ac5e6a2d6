package io.db2imcp.export;

import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.source.PrivateFiles;
import io.db2imcp.failure.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The export folder, which several instances may share. Thread-safe. */
final class ExportStore {
  private static final Logger LOG = Logger.getLogger(ExportStore.class.getName());

  /** How often {@link #sweep} must run. */
  static final Duration SWEEP_INTERVAL = Duration.ofSeconds(30);

  /** Each sweep touches this instance's unfinished exports, so one this old was left by a crash. */
  static final Duration ORPHAN_AGE = Duration.ofMinutes(5);

  private final ExportSettings settings;
  private final Clock clock;
  private final Set<ExportFolder> running = ConcurrentHashMap.newKeySet();
  private final Semaphore turns;

  ExportStore(ExportSettings settings, Clock clock) {
    this.settings = settings;
    this.clock = clock;
    turns = new Semaphore(settings.maxConcurrent());
    prepareRoot();
  }

  ExportSettings settings() {
    return settings;
  }

  /** An export that is being written. Closing it unpublished leaves nothing behind. */
  final class Pending implements AutoCloseable {
    private final LinkId id = LinkId.random();
    private final ExportFolder folder = folderOf(id);
    private boolean published;

    LinkId id() {
      return id;
    }

    Path file(String name) {
      return folder.file(name);
    }

    OutputStream create(String name) throws IOException {
      return Files.newOutputStream(PrivateFiles.createFile(file(name)));
    }

    void publish(Export export) throws IOException {
      folder.publish(export);
      published = true;
    }

    @Override
    public void close() {
      if (!published) {
        folder.delete();
      }
      running.remove(folder);
      turns.release();
    }
  }

  /**
   * @throws Failure if too many exports are running, or this one could pass the folder's quota
   */
  Pending begin() throws IOException {
    if (!turns.tryAcquire()) {
      throw new Failure(
          Failure.Kind.OTHER,
          "Too many exports are running (EXPORT_MAX_CONCURRENT is %d). Try again when one has ended."
              .formatted(settings.maxConcurrent()));
    }
    Pending pending = new Pending();
    try {
      if (!Files.isDirectory(settings.folder())) {
        prepareRoot(); // Cleaners of temporary folders remove it.
      }
      // Made before the quota is checked, so that two exports that begin together count each other.
      PrivateFiles.createFolder(pending.folder.path());
      running.add(pending.folder);
      if (sweepAndMeasure() > settings.folderMaxBytes()) {
        throw new Failure(
            Failure.Kind.OTHER,
            "The export folder has no room for another file (EXPORT_DIR_MAX_BYTES). Try again"
                + " when earlier exports have expired.");
      }
      return pending;
    } catch (IOException | RuntimeException e) {
      pending.close();
      throw e;
    }
  }

  /** Empty if the link is unknown, expired or spent. */
  Optional<Download> find(LinkId id) throws IOException {
    ExportFolder folder = folderOf(id);
    Optional<Export> export = folder.export().filter(this::isLive).filter(folder::hasTickets);
    try {
      return export.isEmpty() ? Optional.empty() : Optional.of(new Download(folder, export.get()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  void delete(LinkId id) {
    folderOf(id).delete();
  }

  /** Deletes what has expired, and what a crash left half written. */
  void sweep() {
    try {
      sweepAndMeasure();
    } catch (NoSuchFileException e) {
      LOG.log(Level.FINE, "The export folder is gone, and the next export will make it", e);
    } catch (IOException | DirectoryIteratorException e) {
      LOG.warning("The export folder (EXPORT_DIR) could not be swept: " + e);
    }
  }

  /** Returns the bytes of the exports that are left. An unfinished one counts at the size limit. */
  private long sweepAndMeasure() throws IOException {
    long bytes = 0;
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(settings.folder(), ExportStore::isExportFolder)) {
      for (Path path : folders) {
        bytes += sweepAndMeasure(new ExportFolder(path));
      }
    }
    return bytes;
  }

  private long sweepAndMeasure(ExportFolder folder) throws IOException {
    try {
      if (running.contains(folder)) {
        Files.setLastModifiedTime(folder.path(), FileTime.from(clock.instant()));
        return settings.maxBytes();
      }
      Optional<Export> export = folder.export();
      if (export.isPresent() ? isLive(export.get()) : !isOrphan(folder)) {
        return export.map(Export::bytes).orElse(settings.maxBytes());
      }
      folder.delete();
      return 0;
    } catch (NoSuchFileException e) {
      return 0;
    }
  }

  private boolean isOrphan(ExportFolder folder) throws IOException {
    return Files.getLastModifiedTime(folder.path())
        .toInstant()
        .plus(ORPHAN_AGE)
        .isBefore(clock.instant());
  }

  private boolean isLive(Export export) {
    return export.expiresAt().isAfter(clock.instant());
  }

  private static boolean isExportFolder(Path entry) {
    return LinkId.isFolderName(entry.getFileName().toString())
        && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
  }

  private ExportFolder folderOf(LinkId id) {
    return new ExportFolder(settings.folder().resolve(id.folderName()));
  }

  private void prepareRoot() {
    PrivateFiles.prepareRoot(ExportSettings.FOLDER, settings.folder(), LinkId::isFolderName);
  }
}
