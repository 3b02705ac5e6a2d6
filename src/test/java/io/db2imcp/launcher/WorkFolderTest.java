package io.db2imcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.db2imcp.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class WorkFolderTest {
  private final Path temporary = Scratch.folder();

  @Test
  void aStartDeletesTheFolderOfAKilledServerButNotOfOneThatRuns() throws IOException {
    try (WorkFolder running = WorkFolder.create(temporary)) {
      Path killed = withFreeLock(temporary.resolve("db2i-mcp-1"));
      try (WorkFolder next = WorkFolder.create(temporary)) {
        assertThat(killed).doesNotExist();
        assertThat(running.path().resolve(WorkFolder.LOCK)).exists();
        assertThat(next.path().resolve(WorkFolder.LOCK)).exists();
      }
    }
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void whatOnlyHasASimilarNameIsKept() throws IOException {
    Path unpacked = Files.createDirectory(temporary.resolve("db2i-mcp-0.1.0"));
    Path elsewhere = withFreeLock(temporary.resolve("elsewhere"));
    Path link = Files.createSymbolicLink(temporary.resolve("db2i-mcp-link"), elsewhere);

    WorkFolder.create(temporary).close();

    assertThat(unpacked).exists();
    assertThat(link.resolve(WorkFolder.LOCK)).exists();
  }

  private static Path withFreeLock(Path folder) throws IOException {
    Files.createFile(Files.createDirectory(folder).resolve(WorkFolder.LOCK));
    return folder;
  }
}
