package io.db2imcp.hostserver;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The user profiles, and their counts of wrong passwords. Thread-safe. */
final class Profiles {
  /** Long, case-sensitive passwords, proved with SHA-1 over two random seeds. */
  static final int PASSWORD_LEVEL = 3;

  /** What each side contributed to one connection's proof. */
  record Seeds(byte[] client, byte[] server) {}

  private static final int NAME_LENGTH = 10;
  private static final long SEQUENCE_NUMBER = 1;

  private final Settings settings;
  private final EventLog events;
  private final Map<String, HostProfile> byName;
  private final Map<String, Integer> failures = new HashMap<>();
  private boolean exitProgramDenies;

  Profiles(Settings settings, EventLog events) {
    this.settings = settings;
    this.events = events;
    byName = new HashMap<>(settings.profiles());
  }

  synchronized Optional<HostProfile> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  synchronized void change(HostProfile profile) {
    byName.put(profile.name(), profile);
    failures.remove(profile.name());
  }

  /** The wrong passwords of each profile that a user has *USE to, and of that user's own. */
  synchronized Map<String, Integer> failuresSeenBy(String user) {
    Map<String, Integer> seen = new HashMap<>();
    byName.values().stream()
        .filter(profile -> profile.name().equals(user) || profile.usableBy().contains(user))
        .forEach(profile -> seen.put(profile.name(), failures.getOrDefault(profile.name(), 0)));
    return seen;
  }

  synchronized boolean isDisabled(HostProfile profile) {
    return profile.state() == HostProfile.State.DISABLED
        || failures.getOrDefault(profile.name(), 0) >= settings.maxSignOnAttempts();
  }

  /**
   * @param code empty if the client gave none
   */
  synchronized Event.SignOnResult signOn(
      Event.Service service, String user, byte[] proof, String code, Seeds seeds) {
    return record(service, user, check(user, proof, code, seeds));
  }

  /**
   * @param user the token's; empty if the token is not valid
   */
  synchronized Event.SignOnResult signOnByToken(Event.Service service, String user) {
    return record(
        service,
        user,
        find(user)
            .map(
                profile ->
                    isDisabled(profile) ? Event.SignOnResult.DISABLED : Event.SignOnResult.ACCEPTED)
            .orElse(Event.SignOnResult.TOKEN_NOT_VALID));
  }

  synchronized Event.SignOnResult record(
      Event.Service service, String user, Event.SignOnResult checked) {
    boolean denied =
        exitProgramDenies
            && service == Event.Service.DATABASE
            && checked == Event.SignOnResult.ACCEPTED;
    Event.SignOnResult result = denied ? Event.SignOnResult.DENIED_BY_EXIT_PROGRAM : checked;
    events.add(new Event.SignOn(user, service, result));
    return result;
  }

  synchronized void denyByExitProgram(boolean denies) {
    exitProgramDenies = denies;
  }

  private Event.SignOnResult check(String user, byte[] proof, String code, Seeds seeds) {
    HostProfile profile = byName.get(user);
    if (profile == null) {
      return Event.SignOnResult.UNKNOWN_USER;
    }
    if (isDisabled(profile)) {
      return Event.SignOnResult.DISABLED;
    }
    if (MessageDigest.isEqual(proof, expectedProof(user, profile.password(), seeds))
        && (profile.oneTimeCode().isEmpty() || profile.oneTimeCode().equals(code))) {
      failures.remove(user);
      return profile.state() == HostProfile.State.PASSWORD_EXPIRED
          ? Event.SignOnResult.PASSWORD_EXPIRED
          : Event.SignOnResult.ACCEPTED;
    }
    int attemptsLeft = settings.maxSignOnAttempts() - failures.merge(user, 1, Integer::sum);
    return switch (attemptsLeft) {
      case 0 -> Event.SignOnResult.DISABLED;
      case 1 -> Event.SignOnResult.WRONG_PASSWORD_LAST_CHANCE;
      default -> Event.SignOnResult.WRONG_PASSWORD;
    };
  }

  private static byte[] expectedProof(String user, String password, Seeds seeds) {
    byte[] name = Ccsid.UTF16.encode(user, NAME_LENGTH);
    byte[] token = sha1(new Bytes().add(name).add(Ccsid.UTF16.encode(password.stripTrailing())));
    return sha1(
        new Bytes()
            .add(token)
            .add(seeds.server())
            .add(seeds.client())
            .add(name)
            .u64(SEQUENCE_NUMBER));
  }

  private static byte[] sha1(Bytes input) {
    try {
      return MessageDigest.getInstance("SHA-1").digest(input.toArray());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
