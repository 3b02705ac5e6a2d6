package io.db2imcp.signin;

import io.db2imcp.config.SignInSettings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.config.source.StartException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;

/** The administrator's way to the locks of the servers that have the same settings. */
public final class ProfileLocks {
  private final StateFolder folder;
  private final ProfileAttempts attempts;

  /**
   * @throws StartException if the settings lead to no state folder that this user may change
   */
  public ProfileLocks(SignInSettings settings) {
    String secret = settings.secret();
    if (secret == null) {
      throw new StartException(
          "%s is not set. Give this command the server's settings. A server without that secret forgets its locks when it restarts."
              .formatted(SignInSettings.SECRET));
    }
    Path root =
        Objects.requireNonNullElseGet(
            settings.stateFolder(), () -> SignIns.temporaryFolder(new Sealer(secret)));
    if (!Files.isDirectory(root.resolve(StateFolder.ATTEMPTS))) {
      throw unusable(root);
    }
    try {
      folder = new StateFolder(root);
    } catch (SettingException ofAnotherUser) {
      throw unusable(root);
    }
    attempts = new ProfileAttempts(folder, settings.wrongPerProfile(), Clock.systemUTC());
  }

  private static StartException unusable(Path root) {
    return new StartException(
        "%s is no state folder of this user. Run the command as the server's user, with the server's settings."
            .formatted(root));
  }

  /** Forgets a profile's wrong passwords. False if there were none. */
  public boolean unlock(String profile) {
    return folder.signingOn(
        profile,
        () -> {
          boolean counted = !attempts.of(profile).isEmpty();
          attempts.change(profile, was -> WrongPasswords.NONE);
          return counted;
        });
  }
}
