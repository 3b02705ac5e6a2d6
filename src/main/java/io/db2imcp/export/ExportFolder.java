package io.db2imcp.export;

import io.db2imcp.config.source.PrivateFiles;
import io.db2imcp.json.Json;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;

/**
 * One export's folder: its file, {@code export.json} once the file is whole, and a ticket for each
 * download that is left. Each change is one atomic step of the file system, so instances that share
 * a volume need no locks.
 */
record ExportFolder(Path path) {
  private static final Logger LOG = Logger.getLogger(ExportFolder.class.getName());
  private static final String DESCRIPTION = "export.json";

  /** Empty while the export is being written, and once it is gone. */
  Optional<Export> export() throws IOException {
    try {
      return Optional.of(
          Json.MAPPER.readValue(Files.readAllBytes(path.resolve(DESCRIPTION)), Export.class));
    } catch (NoSuchFileException | JacksonException e) {
      return Optional.empty();
    }
  }

  Path file(String name) {
    return path.resolve(name);
  }

  void publish(Export export) throws IOException {
    for (int ticket = 1; ticket <= export.downloads(); ticket++) {
      addTicket(ticket);
    }
    Path pending = PrivateFiles.createFile(path.resolve(DESCRIPTION + ".part"));
    Files.write(pending, Json.MAPPER.writeValueAsBytes(export));
    Files.move(pending, path.resolve(DESCRIPTION), StandardCopyOption.ATOMIC_MOVE);
  }

  void addTicket(int number) throws IOException {
    PrivateFiles.createFile(ticket(number));
  }

  /** Of all who try to delete one file, one succeeds. Empty if no ticket is left. */
  OptionalInt takeTicket(Export export) throws IOException {
    for (int number = export.downloads(); number > 0; number--) {
      if (Files.deleteIfExists(ticket(number))) {
        return OptionalInt.of(number);
      }
    }
    return OptionalInt.empty();
  }

  boolean hasTickets(Export export) {
    return IntStream.rangeClosed(1, export.downloads())
        .anyMatch(number -> Files.exists(ticket(number)));
  }

  private Path ticket(int number) {
    return path.resolve("ticket-" + number);
  }

  /** What cannot be deleted now is left for the next sweep. */
  void delete() {
    try {
      Files.deleteIfExists(path.resolve(DESCRIPTION));
      try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
        for (Path file : files) {
          Files.deleteIfExists(file);
        }
      }
      Files.deleteIfExists(path);
    } catch (NoSuchFileException e) {
      LOG.log(Level.FINE, "Another thread or instance deleted the export first", e);
    } catch (IOException e) {
      LOG.warning("An export could not be deleted: " + e);
    }
  }
}
