package io.db2imcp.demo.store;

import io.db2imcp.demo.model.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;

/**
 * The filled database that every new folder starts as a copy of. Filling takes seconds, so the
 * build does it once and packs the file beside this class.
 */
public final class Template {
  /** What H2 adds to a database's name to name its file. */
  static final String SUFFIX = ".mv.db";

  private static final String FILE = "template" + SUFFIX;

  private Template() {}

  /** Writes the template into the folder that is the one argument. The build runs this. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Path folder = Path.of(arguments[0]).toAbsolutePath();
    // The file gets its name only when it is whole, so a build that is stopped leaves no template.
    Path filling = folder.resolve("filling" + SUFFIX);
    Files.deleteIfExists(filling);
    try (Database database = new Database(folder.resolve("filling"))) {
      Filler.fill(database);
    }
    new DatabaseFile(filling).shrink();
    Files.move(filling, folder.resolve(FILE), StandardCopyOption.REPLACE_EXISTING);
  }

  static void copyTo(Path file) throws IOException {
    Files.write(file, Resources.bytes(Template.class, FILE));
  }
}
