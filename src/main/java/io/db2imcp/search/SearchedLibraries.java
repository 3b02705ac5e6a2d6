package io.db2imcp.search;

import io.db2imcp.business.TableName;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.LibraryContents;
import io.db2imcp.catalog.Table;
import io.db2imcp.failure.Failure;
import io.db2imcp.session.Session;
import io.db2imcp.systems.execution.Timeout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the libraries of one search, and waits a limited time for their indexes. */
final class SearchedLibraries {
  private static final int MOST = 50;
  private static final Timeout WAIT_FOR_INDEXES = new Timeout(Duration.ofSeconds(25), "fixed");
  private static final Timeout WAIT_FOR_COUNTS = new Timeout(Duration.ofSeconds(5), "fixed");

  private final Session session;
  private final LibraryIndexes cache;
  private final Consumer<String> warnings;

  /** Under the name by which each was asked for. */
  private final Map<String, LibraryIndex> ready = new LinkedHashMap<>();

  private final Map<String, LibraryIndex> byEitherName = new HashMap<>();

  /**
   * @param only a library that the caller may see; null to choose
   * @param described the libraries of the annotations and metrics that the caller may see
   * @throws Failure if every library failed to be read
   */
  SearchedLibraries(
      Session session,
      LibraryIndexes cache,
      @Nullable String only,
      List<String> described,
      Consumer<String> warnings) {
    this.session = session;
    this.cache = cache;
    this.warnings = warnings;
    Map<String, CompletableFuture<LibraryIndex>> reads = new LinkedHashMap<>();
    (only == null ? chosen(described) : List.of(only))
        .forEach(name -> reads.put(name, cache.index(session, name)));
    await(reads.values(), WAIT_FOR_INDEXES);
    boolean allFailed =
        reads.values().stream().allMatch(CompletableFuture::isCompletedExceptionally);
    List<String> unfinished = new ArrayList<>();
    reads.forEach(
        (name, read) -> {
          if (!read.isDone()) {
            unfinished.add(name);
            return;
          }
          try {
            add(name, result(read));
          } catch (Failure failure) {
            if (allFailed) {
              throw failure;
            }
            warnings.accept("Library " + name + " was not searched: " + failure.getMessage());
          }
        });
    if (!unfinished.isEmpty()) {
      warnings.accept(
          "These libraries are still being read, and were not searched: %s. Call again shortly."
              .formatted(String.join(", ", unfinished)));
    }
  }

  private void add(String name, LibraryIndex index) {
    if (byEitherName.putIfAbsent(index.library().name(), index) == null) {
      byEitherName.put(index.library().systemName(), index);
      ready.put(name, index);
      index.gaps().forEach(warnings);
    }
  }

  private List<String> chosen(List<String> described) {
    List<String> main =
        Stream.concat(Stream.ofNullable(session.defaultLibrary()), described.stream())
            .distinct()
            .filter(session.catalog()::sees)
            .toList();
    List<String> all =
        session.rights().hasAllowlist() ? session.rights().libraries().listed() : userLibraries();
    if (all.size() <= MOST) {
      return Stream.concat(main.stream(), all.stream()).distinct().toList();
    }
    warnings.accept(
        "There are too many libraries to search them all, so only the default library and those of the business YAML were searched. To search another, give it as schema; list_schemas lists them.");
    return main;
  }

  private List<String> userLibraries() {
    CompletableFuture<List<Library>> read = cache.libraries(session);
    await(List.of(read), WAIT_FOR_INDEXES);
    if (!read.isDone()) {
      throw new Failure(
          Failure.Kind.OTHER,
          "The system's libraries are still being listed. Give a schema, or call again shortly.");
    }
    return result(read).stream()
        .map(Library::name)
        .filter(name -> !name.startsWith("Q") && !name.startsWith("SYS"))
        .sorted()
        .toList();
  }

  Collection<LibraryIndex> indexes() {
    return ready.values();
  }

  Optional<IndexedFile> file(TableName name) {
    return Optional.ofNullable(byEitherName.get(name.library()))
        .map(index -> index.byName().get(name.name()));
  }

  List<LibraryContents.Field> columns(IndexedFile file) {
    return Objects.requireNonNull(byEitherName.get(file.table().library().name())).columns(file);
  }

  /** Gives a table's count, or null while it has not been read. No row rule is applied. */
  Function<Table, @Nullable Long> rowCounts() {
    Map<Library, CompletableFuture<Map<String, Long>>> reads = new HashMap<>();
    ready.forEach((name, index) -> reads.put(index.library(), cache.rowCounts(session, name)));
    await(reads.values(), WAIT_FOR_COUNTS);
    Map<Library, Map<String, Long>> counts = new HashMap<>();
    reads.forEach(
        (library, read) ->
            counts.put(library, read.exceptionally(failed -> Map.of()).getNow(Map.of())));
    return table -> counts.getOrDefault(table.library(), Map.of()).get(table.name());
  }

  private void await(Collection<? extends CompletableFuture<?>> reads, Timeout timeout) {
    session
        .cancellation()
        .await(
            CompletableFuture.allOf(reads.toArray(CompletableFuture<?>[]::new))
                .exceptionally(failed -> null),
            timeout);
  }

  private static <T> T result(CompletableFuture<T> done) {
    try {
      return done.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Failure failure ? failure : e;
    }
  }
}
