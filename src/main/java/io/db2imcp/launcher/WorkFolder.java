package io.db2imcp.launcher;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/**
 * The private folder to which one server writes. A server that is killed cannot delete its folder,
 * so the next to start does. It knows such a folder by a lock, which ends with its process.
 */
final class WorkFolder implements Closeable {
  static final String LOCK = "server.lock";
  private static final String PREFIX = "db2i-mcp-";

  private final Path path;
  private final FileChannel lock;

  private WorkFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Makes a folder in the parent, and deletes those that this user's killed servers left there. */
  static WorkFolder create(Path parent) throws IOException {
    Path path = Files.createTempDirectory(parent, PREFIX);
    // The file gets its name once it is locked, so that another server never finds it free.
    Path unnamed = path.resolve(LOCK + ".new");
    WorkFolder folder = new WorkFolder(path, FileChannel.open(unnamed, CREATE_NEW, WRITE));
    try {
      folder.lock.lock();
      Files.move(unnamed, path.resolve(LOCK));
      folder.deleteAbandoned(parent);
    } catch (IOException | DirectoryIteratorException e) {
      // Where files cannot be locked or listed, the server runs all the same.
    }
    return folder;
  }

  Path path() {
    return path;
  }

  private void deleteAbandoned(Path parent) throws IOException {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path other : folders) {
        // Closing a second channel to our own file would give up its lock.
        if (!other.equals(path) && isAbandoned(other)) {
          FileUtils.deleteQuietly(other.toFile());
        }
      }
    }
  }

  private boolean isAbandoned(Path other) {
    try {
      if (!Files.isDirectory(other, NOFOLLOW_LINKS)
          || !Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(path))) {
        return false;
      }
      try (FileChannel file = FileChannel.open(other.resolve(LOCK), WRITE)) {
        return file.tryLock() != null;
      }
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
    FileUtils.deleteQuietly(path.toFile());
  }
}
