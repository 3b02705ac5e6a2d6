package io.db2imcp.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.db2imcp.config.ExportSettings;
import io.db2imcp.config.source.SettingSource;
import io.db2imcp.testing.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExportStoreTest {
  private final Path folder = Scratch.folder().resolve("exports");

  private ExportStore instance(Duration later, String... more) {
    Map<String, String> settings =
        new HashMap<>(Map.of("EXPORT_ENABLED", "true", "EXPORT_DIR", folder.toString()));
    for (int i = 0; i < more.length; i += 2) {
      settings.put(more[i], more[i + 1]);
    }
    return new ExportStore(
        ExportSettings.read(SettingSource.of(settings)).orElseThrow(),
        Clock.offset(Clock.systemUTC(), later));
  }

  private static LinkId publish(ExportStore store, int downloads) throws IOException {
    try (ExportStore.Pending pending = store.begin()) {
      try (OutputStream out = pending.create("a.csv")) {
        out.write(new byte[600]);
      }
      pending.publish(
          new Export(
              "a.csv",
              Format.CSV,
              600,
              1,
              new Export.Owner("ann", "ann", null, null, null),
              "demo",
              List.of(),
              Instant.now().plusSeconds(900),
              downloads));
      return pending.id();
    }
  }

  private static boolean download(ExportStore store, LinkId id) throws IOException {
    try (Download download = store.find(id).orElse(null)) {
      if (download == null || !download.claim()) {
        return false;
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      download.sendTo(out);
      assertThat(out.size()).isEqualTo(600);
      return true;
    }
  }

  @Test
  void instancesThatRaceForALinkShareItsDownloads() throws Exception {
    List<ExportStore> stores = List.of(instance(Duration.ZERO), instance(Duration.ZERO));
    LinkId id = publish(stores.get(0), 20);
    ExecutorService threads = Executors.newFixedThreadPool(8);

    int served = 0;
    for (Future<Boolean> attempt :
        threads.invokeAll(
            IntStream.range(0, 60)
                .<Callable<Boolean>>mapToObj(i -> () -> download(stores.get(i % 2), id))
                .toList())) {
      served += attempt.get() ? 1 : 0;
    }
    threads.shutdown();

    assertThat(served).isEqualTo(20);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void lookingIsFreeAndAClaimCanBeGivenBack() throws IOException {
    ExportStore store = instance(Duration.ZERO);
    LinkId id = publish(store, 1);

    store.find(id).orElseThrow().close();
    try (Download download = store.find(id).orElseThrow()) {
      download.claim();
      download.giveBack();
    }

    assertThat(download(store, id)).isTrue();
    assertThat(download(store, id)).isFalse();
  }

  @Test
  void aSweepKeepsWhatIsLiveAndWhatIsNotOurs() throws IOException {
    LinkId id = publish(instance(Duration.ZERO), 3);
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");

    instance(Duration.ofMinutes(14)).sweep();
    assertThat(download(instance(Duration.ofMinutes(14)), id)).isTrue();

    ExportStore tooLate = instance(Duration.ofMinutes(16));
    assertThat(tooLate.find(id)).isEmpty();
    tooLate.sweep();
    assertThat(folder.toFile().list()).containsExactly(notes.getFileName().toString());
  }

  @Test
  void anotherInstancesDraftIsDeletedOnlyOnceItsOwnerStopsTouchingIt() throws IOException {
    ExportStore owner = instance(Duration.ofMinutes(4));
    ExportStore.Pending pending = owner.begin();
    pending.create("a.csv").close();
    owner.sweep();

    instance(Duration.ofMinutes(8)).sweep();
    assertThat(pending.file("a.csv")).exists();

    instance(Duration.ofMinutes(10)).sweep();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theQuotaCountsRunningExportsOfEveryInstanceAtTheirLargest() throws IOException {
    String[] limits = {"EXPORT_MAX_BYTES", "1024", "EXPORT_DIR_MAX_BYTES", "2047"};
    ExportStore store = instance(Duration.ZERO, limits);
    try (ExportStore.Pending running = instance(Duration.ZERO, limits).begin()) {
      assertThatThrownBy(store::begin).hasMessageContaining("EXPORT_DIR_MAX_BYTES");
      assertThat(folder.toFile().list()).containsExactly(running.id().folderName());
    }
    publish(store, 1);
    publish(store, 1);

    assertThatThrownBy(store::begin).hasMessageContaining("EXPORT_DIR_MAX_BYTES");
  }

  @Test
  void onlySoManyRunAtOnce() throws IOException {
    ExportStore store = instance(Duration.ZERO, "EXPORT_MAX_CONCURRENT", "1");
    ExportStore.Pending first = store.begin();

    assertThatThrownBy(store::begin).hasMessageContaining("EXPORT_MAX_CONCURRENT");
    first.close();
    assertThat(download(store, publish(store, 1))).isTrue();
  }

  @Test
  void everythingIsPrivateAndNoNameGivesTheLinkAway() throws IOException {
    Files.setPosixFilePermissions(
        Files.createDirectory(folder), PosixFilePermissions.fromString("rwxr-xr-x"));
    LinkId id = publish(instance(Duration.ZERO), 1);

    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
            .isEqualTo(Files.isDirectory(path) ? "rwx------" : "rw-------");
        assertThat(path.toString()).doesNotContain(id.secret());
      }
    }
  }

  @Test
  void aFolderThatIsUnfitStopsTheStart() throws IOException {
    Files.createSymbolicLink(folder, Scratch.folder());
    assertThatThrownBy(() -> instance(Duration.ZERO))
        .hasMessageContainingAll("EXPORT_DIR", "symbolic link");

    Files.delete(folder);
    Files.setPosixFilePermissions(
        Files.createDirectory(folder), PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.createFile(folder.resolve("theirs"));
    assertThatThrownBy(() -> instance(Duration.ZERO)).hasMessageContaining("holds other files");
  }

  @Test
  void settingsThatCannotWorkAreRefused() {
    assertThatThrownBy(() -> instance(Duration.ZERO, "EXPORT_DIR", ""))
        .hasMessageContaining("EXPORT_DIR is needed");
    assertThatThrownBy(() -> instance(Duration.ZERO, "EXPORT_MAX_BYTES", "5000000000"))
        .hasMessageContaining("EXPORT_DIR_MAX_BYTES must be at least");
  }
}
