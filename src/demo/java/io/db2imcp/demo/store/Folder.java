package io.db2imcp.demo.store;

import io.db2imcp.demo.model.Db2Error;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A folder that holds a demo. One process has it open at a time. Thread-safe. */
public final class Folder {
  private static final Duration LOCK_WAIT = Duration.ofSeconds(20);

  /** How long it stays open with no connection, so that the next one is quick. */
  private static final Duration LINGER = Duration.ofSeconds(2);

  private static final Map<Path, Folder> FOLDERS = new ConcurrentHashMap<>();

  private record Open(FileChannel lock, Database database) {}

  private final Path path;
  private @Nullable Open open;
  private int users;
  private long releases;

  private Folder(Path path) {
    this.path = path;
  }

  public static Folder at(Path path) {
    try {
      return FOLDERS.computeIfAbsent(Files.createDirectories(path).toRealPath(), Folder::new);
    } catch (IOException e) {
      throw Db2Error.SYSTEM.with(path + " cannot be made");
    }
  }

  /** Opens the database, filling the folder first if need be. Pair it with {@link #release}. */
  public synchronized Database acquire() throws SQLException {
    if (open == null) {
      try {
        open = open();
      } catch (IOException e) {
        throw Db2Error.SYSTEM.with(path + " cannot be written");
      }
    }
    users++;
    return open.database();
  }

  private Open open() throws IOException, SQLException {
    FileChannel lock =
        FileChannel.open(
            path.resolve("db2i-demo.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      await(lock);
      String name = "db2i-demo-" + Filler.edition();
      if (!Files.exists(path.resolve(name + Template.SUFFIX))) {
        fill(name);
      }
      new DatabaseFile(path.resolve(name + Template.SUFFIX)).shrinkIfMostlyUnused();
      return new Open(lock, new Database(path.resolve(name)));
    } catch (IOException | SQLException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private void await(FileChannel lock) throws IOException {
    Instant deadline = Instant.now().plus(LOCK_WAIT);
    while (!tryLock(lock)) {
      if (Instant.now().isAfter(deadline)) {
        throw Db2Error.IN_USE.with(path);
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
  }

  private static boolean tryLock(FileChannel lock) throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      // This JVM holds it, through another class loader.
      return false;
    }
  }

  /** The file gets its name only when it is whole. Older editions and broken fills are removed. */
  private void fill(String name) throws IOException {
    try (DirectoryStream<Path> stale = Files.newDirectoryStream(path, "db2i-demo-*.db")) {
      for (Path file : stale) {
        Files.delete(file);
      }
    }
    Path filling = path.resolve("db2i-demo-filling" + Template.SUFFIX);
    Template.copyTo(filling);
    Files.move(filling, path.resolve(name + Template.SUFFIX), StandardCopyOption.ATOMIC_MOVE);
  }

  public synchronized void release() {
    long release = ++releases;
    if (--users == 0) {
      CompletableFuture.delayedExecutor(LINGER.toMillis(), TimeUnit.MILLISECONDS)
          .execute(() -> closeIfIdleSince(release));
    }
  }

  private synchronized void closeIfIdleSince(long release) {
    Open closing = open;
    if (closing == null || users > 0 || releases != release) {
      return;
    }
    open = null;
    FileChannel lock = closing.lock();
    try (lock) {
      closing.database().close();
    } catch (IOException | SQLException e) {
      System.getLogger(Folder.class.getName())
          .log(System.Logger.Level.DEBUG, "The demo in " + path + " did not close cleanly", e);
    }
  }
}
