package io.db2imcp.tools.db2i.prompt;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.db2imcp.access.Caller;
import io.db2imcp.access.Definitions;
import io.db2imcp.failure.Failure;
import io.db2imcp.tools.intercept.RateLimiter;
import io.db2imcp.tools.request.GrantedTools;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * The lists behind completion, which a client asks for at each keystroke. Fetching one counts as a
 * call and is not audited; its caller then reuses it for a minute. Thread-safe.
 */
@Singleton
public class NameLists {
  private static final long MAX_NAMES = 200_000;

  /** Rights follow from the caller and the definitions, so a list is good only for that pair. */
  private record Key(Caller caller, Definitions definitions, String list) {}

  private final RateLimiter limiter;
  private final Cache<Key, List<String>> lists =
      Caffeine.newBuilder()
          .expireAfterWrite(Duration.ofSeconds(60))
          .maximumWeight(MAX_NAMES)
          .<Key, List<String>>weigher((key, names) -> names.size() + 1)
          .executor(Runnable::run)
          .build();

  @Inject
  NameLists(RateLimiter limiter) {
    this.limiter = limiter;
  }

  /**
   * @param list tells this list from the caller's others
   * @return no names if the fetch fails or the caller is past the rate limit
   */
  public List<String> get(String list, GrantedTools granted, Supplier<List<String>> fetch) {
    Key key = new Key(granted.request().caller(), granted.definitions(), list);
    List<String> names = lists.getIfPresent(key);
    if (names == null) {
      try {
        limiter.spend(key.caller());
        names = fetch.get();
      } catch (Failure e) {
        return List.of();
      }
      lists.put(key, names);
    }
    return names;
  }
}
