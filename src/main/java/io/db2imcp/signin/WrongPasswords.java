package io.db2imcp.signin;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The wrong passwords for one profile.
 *
 * @param bySystem those that a system may still count. They are limited as a sum, since two systems
 *     may be the same host
 * @param warnedBy the systems that have said that the next failure disables the profile
 * @param pausedUntil before this, no typed password is tried, whatever the count is
 * @param typed those typed since the right one was. It decides what a stranger is told, since the
 *     other count falls only for a profile that exists
 * @param cleared when a system last showed that it counts none
 */
record WrongPasswords(
    Map<String, Integer> bySystem,
    Set<String> warnedBy,
    Instant last,
    Instant pausedUntil,
    int typed,
    Instant cleared) {
  static final WrongPasswords NONE =
      new WrongPasswords(Map.of(), Set.of(), Instant.EPOCH, Instant.EPOCH, 0, Instant.EPOCH);

  int total() {
    return bySystem.values().stream().mapToInt(Integer::intValue).sum();
  }

  boolean isEmpty() {
    return total() == 0 && typed == 0;
  }

  WrongPasswords plus(String system, int count, Instant now) {
    Map<String, Integer> counts = new HashMap<>(bySystem);
    counts.merge(system, count, Integer::sum);
    counts.values().removeIf(sum -> sum <= 0);
    return new WrongPasswords(counts, warnedBy, now, pausedUntil, typed, cleared);
  }

  WrongPasswords warned(String system) {
    Set<String> systems = new HashSet<>(warnedBy);
    systems.add(system);
    return new WrongPasswords(bySystem, systems, last, pausedUntil, typed, cleared);
  }

  WrongPasswords paused(Instant until) {
    return new WrongPasswords(bySystem, warnedBy, last, until, typed, cleared);
  }

  WrongPasswords withTyped(int count) {
    return new WrongPasswords(bySystem, warnedBy, last, pausedUntil, count, cleared);
  }

  /** A sign-on sets the host's own count back to zero. */
  WrongPasswords signedOn(String system) {
    return without(system, Instant.EPOCH, cleared);
  }

  /** The system has shown that its own count is zero. */
  WrongPasswords clearedBy(String system, Instant now) {
    return without(system, pausedUntil, now);
  }

  private WrongPasswords without(String system, Instant newPause, Instant newCleared) {
    Map<String, Integer> counts = new HashMap<>(bySystem);
    counts.remove(system);
    Set<String> systems = new HashSet<>(warnedBy);
    systems.remove(system);
    return new WrongPasswords(counts, systems, last, newPause, typed, newCleared);
  }
}
