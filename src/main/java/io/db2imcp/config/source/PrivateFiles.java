package io.db2imcp.config.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes files and folders that only this user can open. On Windows they inherit their rights. */
public final class PrivateFiles {
  private static final String FOLDER = "rwx------";
  private static final String FILE = "rw-------";

  private PrivateFiles() {}

  public static Path createFolder(Path folder) throws IOException {
    return Files.createDirectory(folder, permissions(folder, FOLDER));
  }

  public static Path createFile(Path file) throws IOException {
    return Files.createFile(file, permissions(file, FILE));
  }

  /**
   * Makes the folder that a setting names, or checks that the one that exists is fit for secrets.
   *
   * @param isOurs tells the names of the entries that this server makes in it
   * @throws SettingException if it is not
   */
  public static void prepareRoot(String setting, Path root, Predicate<String> isOurs) {
    try {
      if (Files.isSymbolicLink(root)) {
        throw unfit(setting, root, "is a symbolic link");
      }
      Files.createDirectories(root, permissions(root, FOLDER));
      Path probe = Files.createTempFile(root, "owner", null);
      boolean ours = !isPosix(root) || Files.getOwner(probe).equals(Files.getOwner(root));
      Files.delete(probe);
      if (!ours) {
        throw unfit(setting, root, "belongs to another user");
      }
      if (isPosix(root)) {
        closeToOthers(setting, root, isOurs);
      }
    } catch (IOException e) {
      throw unfit(setting, root, "cannot be written (" + e + ")");
    }
  }

  private static void closeToOthers(String setting, Path root, Predicate<String> isOurs)
      throws IOException {
    Set<PosixFilePermission> wanted = PosixFilePermissions.fromString(FOLDER);
    if (Files.getPosixFilePermissions(root).equals(wanted)) {
      return;
    }
    // To close a folder such as /tmp would break whatever else uses it.
    try (Stream<Path> entries = Files.list(root)) {
      if (!entries.allMatch(entry -> isOurs.test(entry.getFileName().toString()))) {
        throw unfit(setting, root, "is open to other users and holds other files");
      }
    }
    Files.setPosixFilePermissions(root, wanted);
  }

  private static SettingException unfit(String setting, Path root, String problem) {
    return new SettingException(
        setting,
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
