package io.db2imcp.signin;

import static io.db2imcp.signin.StateFolder.ATTEMPTS;

import io.db2imcp.config.SignInSettings.Limit;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Keeps each profile's {@link WrongPasswords} where all instances see them. By default they do not
 * lapse with time, because the count that the IBM i compares with QMAXSIGN does not. Thread-safe.
 */
final class ProfileAttempts {
  /** Anybody can make a file here by typing a new name, so there is a limit. */
  private static final int MAX_FILES = 20_000;

  /** A count that cannot be read locks its profile. */
  private static final WrongPasswords DAMAGED =
      new WrongPasswords(Map.of("", 99), Set.of(""), Instant.MAX, Instant.EPOCH, 99, Instant.EPOCH);

  private final StateFolder folder;
  private final Duration lapse;
  private final Clock clock;

  ProfileAttempts(StateFolder folder, Limit limit, Clock clock) {
    this.folder = folder;
    this.lapse = limit.window();
    this.clock = clock;
  }

  WrongPasswords of(String profile) {
    return read(StateFolder.fileName(profile));
  }

  WrongPasswords change(String profile, UnaryOperator<WrongPasswords> change) {
    String name = StateFolder.fileName(profile);
    return folder.changing(
        () -> {
          WrongPasswords changed = change.apply(read(name));
          if (changed.isEmpty()) {
            folder.delete(ATTEMPTS, name);
          } else {
            folder.write(ATTEMPTS, name, changed);
          }
          return changed;
        });
  }

  /** Forgets the oldest counts past the limit, but none that a host has warned of. */
  void trim() {
    List<String> names = folder.names(ATTEMPTS);
    if (names.size() > MAX_FILES) {
      names.stream()
          .map(name -> Map.entry(name, read(name)))
          .filter(entry -> entry.getValue().warnedBy().isEmpty())
          .sorted(Comparator.comparing(entry -> entry.getValue().last()))
          .limit(names.size() - MAX_FILES)
          .forEach(entry -> folder.delete(ATTEMPTS, entry.getKey()));
    }
  }

  private WrongPasswords read(String name) {
    return folder
        .read(ATTEMPTS, name, WrongPasswords.class, DAMAGED)
        .filter(wrong -> lapse.isZero() || wrong.last().isAfter(clock.instant().minus(lapse)))
        .orElse(WrongPasswords.NONE);
  }
}
