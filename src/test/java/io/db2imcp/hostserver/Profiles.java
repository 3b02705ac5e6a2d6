package io.db2imcp.hostserver;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
  private final Map<String, Integer> failures = new HashMap<>();
  private boolean exitProgramDenies;

  Profiles(Settings settings, EventLog events) {
    this.settings = settings;
    this.events = events;
  }

  /** A null proof means that the client offered something other than a password. */
  synchronized Event.SignOnResult signOn(
      Event.Service service, String user, byte @Nullable [] proof, Seeds seeds) {
    Event.SignOnResult result =
        proof == null ? Event.SignOnResult.UNSUPPORTED_SCHEME : check(user, proof, seeds);
    if (exitProgramDenies
        && service == Event.Service.DATABASE
        && result == Event.SignOnResult.ACCEPTED) {
      result = Event.SignOnResult.DENIED_BY_EXIT_PROGRAM;
    }
    events.add(new Event.SignOn(user, service, result));
    return result;
  }

  synchronized void denyByExitProgram(boolean denies) {
    exitProgramDenies = denies;
  }

  private Event.SignOnResult check(String user, byte[] proof, Seeds seeds) {
    String password = settings.passwords().get(user);
    if (password == null) {
      return Event.SignOnResult.UNKNOWN_USER;
    }
    if (failures.getOrDefault(user, 0) >= settings.maxSignOnAttempts()) {
      return Event.SignOnResult.DISABLED;
    }
    if (MessageDigest.isEqual(proof, expectedProof(user, password, seeds))) {
      failures.remove(user);
      return Event.SignOnResult.ACCEPTED;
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
