package io.db2imcp.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What the catalogs said in the last minute, and the reads that are in progress. Each is marked
 * with the moment at which it began, so that a caller can refuse one that is too old. Thread-safe.
 */
final class Answers {
  private static final long MAX_ROWS = 200_000;

  private record Answer(long askedAt, List<?> rows) {}

  /** The rows are empty if the read failed. */
  private record Read(long askedAt, CompletableFuture<Optional<List<?>>> rows) {}

  private final AtomicLong moments = new AtomicLong();
  private final ConcurrentMap<Object, Read> inProgress = new ConcurrentHashMap<>();
  private final Cache<Object, Answer> kept =
      Caffeine.newBuilder()
          .expireAfterWrite(Duration.ofSeconds(60))
          .maximumWeight(MAX_ROWS)
          .<Object, Answer>weigher((key, answer) -> answer.rows().size() + 1)
          .executor(Runnable::run)
          .build();

  /** A moment later than all before it. */
  long now() {
    return moments.incrementAndGet();
  }

  /** A key must always come with the same type of row. */
  <T> Optional<List<T>> find(Object key, long notBefore) {
    return Optional.ofNullable(kept.getIfPresent(key))
        .filter(answer -> answer.askedAt() >= notBefore)
        .map(answer -> typed(answer.rows()));
  }

  void keep(Object key, long askedAt, List<?> rows) {
    kept.asMap()
        .merge(
            key, new Answer(askedAt, rows), (old, added) -> old.askedAt() > askedAt ? old : added);
  }

  /**
   * Takes the rows of the same read in another call, or else does the read. One call's deadline or
   * cancellation must not fail another, so a call that has waited in vain reads for itself.
   */
  <T> List<T> share(
      Object key, long notBefore, Consumer<CompletableFuture<?>> wait, Supplier<List<T>> read) {
    Read own = new Read(now(), new CompletableFuture<>());
    Read first =
        inProgress.merge(
            key, own, (running, added) -> running.askedAt() >= notBefore ? running : added);
    if (first != own) {
      wait.accept(first.rows());
      return first.rows().getNow(Optional.empty()).map(Answers::<T>typed).orElseGet(read);
    }
    try {
      List<T> rows = read.get();
      own.rows().complete(Optional.of(rows));
      return rows;
    } finally {
      inProgress.remove(key, own);
      own.rows().complete(Optional.empty());
    }
  }

  @SuppressWarnings("unchecked")
  private static <T> List<T> typed(List<?> rows) {
    return (List<T>) rows;
  }
}
