package io.db2imcp.search;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.catalog.Catalog;
import io.db2imcp.catalog.Library;
import io.db2imcp.catalog.Listings;
import io.db2imcp.catalog.Table;
import io.db2imcp.catalog.statistics.Statistics;
import io.db2imcp.failure.Failure;
import io.db2imcp.scheduling.Scheduler;
import io.db2imcp.scheduling.Uptime;
import io.db2imcp.session.Session;
import io.db2imcp.session.Sessions;
import io.db2imcp.systems.Db2System;
import io.db2imcp.systems.connection.HostIdentity;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.logging.Logger;
import org.apache.commons.collections4.ListUtils;

/**
 * The indexes of the libraries that have been searched. Each is read in the background, and read
 * again there when a search finds it old. Callers with one profile share them. Thread-safe.
 */
@Singleton
class LibraryIndexes {
  private static final Logger LOG = Logger.getLogger(LibraryIndexes.class.getName());
  private static final Duration RENEWED_AFTER = Duration.ofMinutes(15);
  private static final Duration DROPPED_AFTER = Duration.ofHours(12);
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final int LEAST_BYTES = 20_000;
  private static final int BYTES_FOR_A_NAME = 120;
  private static final int FILES_IN_ONE_COUNT = 500;

  /** Profiles can differ in their authority, so one is never given the index of another. */
  private record Key(Db2System system, HostIdentity.Profile profile, String library) {
    Key(Session session, String library) {
      this(session.system(), session.identity().profile(), library);
    }
  }

  private final Sessions sessions;
  private final Scheduler scheduler;
  private final Uptime uptime;
  private final AsyncLoadingCache<Key, List<Library>> libraries;
  private final AsyncLoadingCache<Key, LibraryIndex> indexes;
  private final AsyncLoadingCache<Key, Map<String, Long>> rowCounts;

  @Inject
  LibraryIndexes(Sessions sessions, Scheduler scheduler, Uptime uptime) {
    this.sessions = sessions;
    this.scheduler = scheduler;
    this.uptime = uptime;
    libraries =
        cache(
            HEAP / 50,
            all -> (long) all.size() * BYTES_FOR_A_NAME,
            key -> new Listings(catalog(key)).libraries());
    indexes =
        cache(
            HEAP / 5,
            LibraryIndex::bytes,
            key -> new LibraryIndexer(catalog(key), key.library()).read());
    rowCounts = cache(HEAP / 50, all -> (long) all.size() * BYTES_FOR_A_NAME, this::countRows);
  }

  /** Each cache has one read at a time, which spares the system and bounds the memory in use. */
  private <V> AsyncLoadingCache<Key, V> cache(
      long mostBytes, ToLongFunction<V> bytes, Function<Key, V> read) {
    Object turn = new Object();
    return Caffeine.newBuilder()
        .maximumWeight(mostBytes)
        .<Key, V>weigher((key, value) -> Math.toIntExact(LEAST_BYTES + bytes.applyAsLong(value)))
        .refreshAfterWrite(RENEWED_AFTER)
        .expireAfterWrite(DROPPED_AFTER)
        .ticker(() -> uptime.now().toNanos())
        .executor(Runnable::run)
        .buildAsync(
            (key, unused) ->
                scheduler.supply(
                    () -> {
                      synchronized (turn) {
                        return read.apply(key);
                      }
                    }));
  }

  private Catalog catalog(Key key) {
    return sessions.backgroundCatalog(key.system(), key.profile());
  }

  /** Every library of the system, whoever may see it. */
  CompletableFuture<List<Library>> libraries(Session session) {
    return libraries.get(new Key(session, ""));
  }

  CompletableFuture<LibraryIndex> index(Session session, String library) {
    return indexes.get(new Key(session, library));
  }

  /** By SQL name. They are apart from the index, since Db2 opens each file to give its count. */
  CompletableFuture<Map<String, Long>> rowCounts(Session session, String library) {
    return rowCounts.get(new Key(session, library));
  }

  private Map<String, Long> countRows(Key key) {
    List<Table> tables =
        indexes.get(key).join().files().stream()
            .map(IndexedFile::table)
            .filter(IndexedFile::holdsRows)
            .toList();
    Map<String, Long> counts = new HashMap<>();
    try {
      for (List<Table> some : ListUtils.partition(tables, FILES_IN_ONE_COUNT)) {
        Statistics.rowCounts(catalog(key), some)
            .forEach((table, rows) -> counts.put(table.name(), rows));
      }
    } catch (Failure failure) {
      // What was counted is kept, or every search would send the slow statement again.
      LOG.warning(
          "Not all row counts in " + key.library() + " could be read. " + failure.getMessage());
    }
    return counts;
  }
}
