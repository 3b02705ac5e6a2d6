package io.db2imcp.export;

import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.SettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Stream;

/** Makes files and folders that only this user can open. On Windows they inherit their rights. */
final class PrivateFiles {
  private static final String FOLDER = "rwx------";
  private static final String FILE = "rw-------";

  private PrivateFiles() {}

  static Path createFolder(Path folder) throws IOException {
    return Files.createDirectory(folder, permissions(folder, FOLDER));
  }

  static Path createFile(Path file) throws IOException {
    return Files.createFile(file, permissions(file, FILE));
  }

  /**
   * Makes EXPORT_DIR, or checks that the one that exists is fit to hold exports.
   *
   * @throws SettingException if it is not
   */
  static void prepareRoot(Path root) {
    try {
      if (Files.isSymbolicLink(root)) {
        throw unfit(root, "is a symbolic link");
      }
      Files.createDirectories(root, permissions(root, FOLDER));
      Path probe = Files.createTempFile(root, "owner", null);
      boolean ours = !isPosix(root) || Files.getOwner(probe).equals(Files.getOwner(root));
      Files.delete(probe);
      if (!ours) {
        throw unfit(root, "belongs to another user");
      }
      if (isPosix(root)) {
        closeToOthers(root);
      }
    } catch (IOException e) {
      throw unfit(root, "cannot be written (" + e + ")");
    }
  }

  private static void closeToOthers(Path root) throws IOException {
    Set<PosixFilePermission> wanted = PosixFilePermissions.fromString(FOLDER);
    if (Files.getPosixFilePermissions(root).equals(wanted)) {
      return;
    }
    // To close a folder such as /tmp would break whatever else uses it.
    try (Stream<Path> entries = Files.list(root)) {
      if (!entries.allMatch(entry -> LinkId.isFolderName(entry.getFileName().toString()))) {
        throw unfit(root, "is open to other users and holds other files");
      }
    }
    Files.setPosixFilePermissions(root, wanted);
  }

  private static SettingException unfit(Path root, String problem) {
    return new SettingException(
        ExportSettings.FOLDER,
        "names %s, which %s. Name a new folder that the server can make for itself."
            .formatted(root, problem));
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static FileAttribute<?>[] permissions(Path path, String mode) {
    FileAttribute<?> rights =
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
    return isPosix(path) ? new FileAttribute<?>[] {rights} : new FileAttribute<?>[0];
  }
}
