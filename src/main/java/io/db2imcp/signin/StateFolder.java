package io.db2imcp.signin;

import io.db2imcp.config.SignInSettings;
import io.db2imcp.config.source.PrivateFiles;
import io.db2imcp.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/**
 * The small JSON files that instances share. A file is replaced at one stroke, so reading needs no
 * lock. Thread-safe. A fault of the disk is an {@link UncheckedIOException}.
 */
final class StateFolder {
  static final String LOGINS = "logins";
  static final String ATTEMPTS = "attempts";

  private static final String LOCKS = "locks";
  private static final List<String> PARTS = List.of(LOGINS, ATTEMPTS, LOCKS);
  private static final int PROFILE_LOCKS = 256;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** A file lock belongs to a whole process, so its threads must first take turns here. */
  private static final Map<Path, Semaphore> TURNS = new ConcurrentHashMap<>();

  private final Path root;

  StateFolder(Path root) {
    this.root = root;
    prepare();
  }

  private void prepare() {
    PrivateFiles.prepareRoot(SignInSettings.STATE_FOLDER, root, PARTS::contains);
    try {
      for (String part : PARTS) {
        Files.createDirectories(root.resolve(part));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A profile's name as the start of a file's name. */
  static String fileName(String profile) {
    return URLEncoder.encode(profile, StandardCharsets.UTF_8).replace(".", "%2E");
  }

  private Path path(String part, String name) {
    return root.resolve(part).resolve(name + ".json");
  }

  /**
   * @param ifDamaged what stands for a file that does not hold such a record
   */
  <T extends Record> Optional<T> read(String part, String name, Class<T> type, T ifDamaged) {
    try {
      T value =
          Json.MAPPER
              .readerFor(type)
              .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
              .readValue(Files.readAllBytes(path(part, name)));
      return Optional.of(Objects.requireNonNullElse(value, ifDamaged));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    } catch (JacksonException damaged) {
      return Optional.of(ifDamaged);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Call this inside {@link #changing}. */
  void write(String part, String name, Record value) {
    Path pending = root.resolve(LOCKS).resolve("pending");
    try {
      Files.deleteIfExists(pending);
      Files.write(
          PrivateFiles.createFile(pending),
          Json.MAPPER.writeValueAsBytes(value),
          StandardOpenOption.DSYNC);
      Files.move(pending, path(part, name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether there was such a file. */
  boolean delete(String part, String name) {
    try {
      return Files.deleteIfExists(path(part, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> names(String part) {
    try (Stream<Path> files = Files.list(root.resolve(part))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".json"))
          .map(name -> name.substring(0, name.length() - ".json".length()))
          .toList();
    } catch (NoSuchFileException absent) {
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs short work while no instance changes a file. It must not be nested. */
  <T> T changing(Supplier<T> work) {
    return locked("files", work);
  }

  /** Runs work while no instance sends this profile's password to a host. */
  <T> T signingOn(String profile, Supplier<T> work) {
    return locked("profile-" + Math.floorMod(profile.hashCode(), PROFILE_LOCKS), work);
  }

  private <T> T locked(String name, Supplier<T> work) {
    Path file = root.resolve(LOCKS).resolve(name);
    Semaphore turn = TURNS.computeIfAbsent(file, any -> new Semaphore(1, true));
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      if (!turn.tryAcquire(PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
        throw SignInRefusal.busy();
      }
      try (FileChannel channel = open(file)) {
        while (channel.tryLock() == null) {
          if (System.nanoTime() - deadline > 0) {
            throw SignInRefusal.busy();
          }
          Thread.sleep(10);
        }
        return work.get();
      } finally {
        turn.release();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw SignInRefusal.busy();
    }
  }

  private FileChannel open(Path lock) throws IOException {
    if (!PARTS.stream().map(root::resolve).allMatch(Files::isDirectory)) {
      prepare(); // An administrator or a cleaner of temporary folders has removed it.
    }
    return FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
  }
}
