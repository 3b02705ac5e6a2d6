package io.db2imcp.signin;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The wrong passwords that were sent for one profile since it last signed on.
 *
 * @param bySystem limited as a sum, since two systems may be the same host
 * @param warnedBy the systems that have said that the next failure disables the profile
 * @param pausedUntil before this, no typed password is tried, whatever the count is
 */
record WrongPasswords(
    Map<String, Integer> bySystem, Set<String> warnedBy, Instant last, Instant pausedUntil) {
  static final WrongPasswords NONE =
      new WrongPasswords(Map.of(), Set.of(), Instant.EPOCH, Instant.EPOCH);

  int total() {
    return bySystem.values().stream().mapToInt(Integer::intValue).sum();
  }

  WrongPasswords plus(String system, int count, Instant now) {
    Map<String, Integer> counts = new HashMap<>(bySystem);
    counts.merge(system, count, Integer::sum);
    counts.values().removeIf(sum -> sum <= 0);
    return new WrongPasswords(counts, warnedBy, now, pausedUntil);
  }

  WrongPasswords warned(String system) {
    Set<String> systems = new HashSet<>(warnedBy);
    systems.add(system);
    return new WrongPasswords(bySystem, systems, last, pausedUntil);
  }

  WrongPasswords paused(Instant until) {
    return new WrongPasswords(bySystem, warnedBy, last, until);
  }

  /** A sign-on sets the host's own count back to zero. */
  WrongPasswords signedOn(String system) {
    Map<String, Integer> counts = new HashMap<>(bySystem);
    counts.remove(system);
    Set<String> systems = new HashSet<>(warnedBy);
    systems.remove(system);
    return new WrongPasswords(counts, systems, last, Instant.EPOCH);
  }
}
